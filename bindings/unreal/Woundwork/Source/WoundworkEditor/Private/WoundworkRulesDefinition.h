#pragma once

#include "AssetDefinitionDefault.h"
#include "CoreMinimal.h"
#include "WoundworkRules.h"
#include "WoundworkRulesDefinition.generated.h"

/** Gives rules their name, and Reimport, in the Content Browser. */
UCLASS()
class UWoundworkRulesDefinition : public UAssetDefinitionDefault
{
	GENERATED_BODY()

public:
	virtual FText GetAssetDisplayName() const override { return FText::FromString(TEXT("Woundwork Rules")); }
	virtual FLinearColor GetAssetColor() const override { return FLinearColor::Red; }
	virtual TSoftClassPtr<UObject> GetAssetClass() const override { return UWoundworkRules::StaticClass(); }
	virtual bool CanImport() const override { return true; }
};
