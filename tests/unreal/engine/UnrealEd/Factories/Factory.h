#pragma once

#include "UObject/Object.h"

class FFeedbackContext;

class UFactory : public UObject // SUDS
{
	FAKE_CLASS(UFactory, UObject)
	virtual UObject* FactoryCreateFile(UClass*, UObject* /*Parent*/, FName, EObjectFlags, const FString& /*Filename*/,
		const TCHAR* /*Parms*/, FFeedbackContext*, bool& /*bOutOperationCanceled*/) // Epic
	{
		return nullptr;
	}

	UClass* SupportedClass = nullptr; // SUDS
	TArray<FString> Formats;          // SUDS
	bool bCreateNew = false;          // SUDS
	bool bEditorImport = false;       // SUDS
};
