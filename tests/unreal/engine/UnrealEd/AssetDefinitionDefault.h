#pragma once

#include "UObject/SoftObjectPtr.h"

class UAssetDefinitionDefault : public UObject // Yap
{
	FAKE_CLASS(UAssetDefinitionDefault, UObject)
	virtual FText GetAssetDisplayName() const { return {}; }                 // Yap
	virtual FLinearColor GetAssetColor() const { return {}; }                // Yap
	virtual TSoftClassPtr<UObject> GetAssetClass() const { return nullptr; } // Yap
	virtual bool CanImport() const { return false; }                         // Public
};
