#pragma once

#include "CoreMinimal.h"

namespace EReimportResult // SUDS
{
enum Type
{
	Failed,   // SUDS
	Succeeded // SUDS
};
} // namespace EReimportResult

class FReimportHandler // SUDS
{
public:
	virtual ~FReimportHandler() = default;
	virtual bool CanReimport(UObject* Obj, TArray<FString>& OutFilenames) = 0;                // SUDS
	virtual void SetReimportPaths(UObject* Obj, const TArray<FString>& NewReimportPaths) = 0; // SUDS
	virtual EReimportResult::Type Reimport(UObject* Obj) = 0;                                 // SUDS
};
