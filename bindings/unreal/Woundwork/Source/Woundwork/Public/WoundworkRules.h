#pragma once

#include "CoreMinimal.h"
#include "Misc/EngineVersionComparison.h"
#include "UObject/Object.h"
#include "WoundworkRules.generated.h"

class UAssetImportData;
class UWoundworkRules;

/** What checking a rules file found. Each line has the file, the place and the cause. */
struct FWoundworkRulesReport
{
	TArray<FString> Errors;
	TArray<FString> Warnings;
	/** The Gameplay Tags that stand for its tags, if it has no errors. */
	TArray<FName> GameplayTags;
};

DECLARE_MULTICAST_DELEGATE_OneParam(FWoundworkRulesChangedDelegate, UWoundworkRules*);

/** A rules file as an asset. Import a .wwrules file to make one. */
UCLASS(BlueprintType)
class WOUNDWORK_API UWoundworkRules : public UObject
{
	GENERATED_BODY()

public:
	/** Makes rules at run time. With mistakes, it logs them and gives nothing. FileName is what messages call them. */
	UFUNCTION(BlueprintCallable, Category = "Woundwork|Rules")
	static UWoundworkRules* CreateRules(const FString& RulesText, const FString& FileName);

	/** Replaces the rules, in each world that plays with them too. With mistakes, it logs them and changes nothing. */
	UFUNCTION(BlueprintCallable, Category = "Woundwork|Rules")
	bool SetText(const FString& RulesText, const FString& FileName);

	const FString& GetText() const { return Text; }
	const FString& GetFileName() const { return File; }

	static FWoundworkRulesReport Check(const FString& RulesText, const FString& FileName);

	/** Raised when the text of any rules has changed. */
	static FWoundworkRulesChangedDelegate OnChanged;

#if WITH_EDITORONLY_DATA
	UPROPERTY(VisibleAnywhere, Instanced, Category = "Import Settings")
	TObjectPtr<UAssetImportData> AssetImportData;
#endif

#if WITH_EDITORONLY_DATA
#if UE_VERSION_OLDER_THAN(5, 4, 0)
	virtual void GetAssetRegistryTags(TArray<FAssetRegistryTag>& OutTags) const override;
#else
	virtual void GetAssetRegistryTags(FAssetRegistryTagsContext Context) const override;
#endif
#endif

private:
	UPROPERTY(VisibleAnywhere, Category = "Woundwork")
	FString File;

	UPROPERTY(VisibleAnywhere, Category = "Woundwork", meta = (MultiLine = true))
	FString Text = TEXT("{}");
};
