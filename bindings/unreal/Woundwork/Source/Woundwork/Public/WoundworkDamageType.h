#pragma once

#include "CoreMinimal.h"
#include "GameFramework/DamageType.h"
#include "WoundworkDamageType.generated.h"

/** What a hit from Apply Damage is, in the rules' terms. */
USTRUCT(BlueprintType)
struct WOUNDWORK_API FWoundworkHitKind
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Woundwork",
		meta = (GetOptions = "Woundwork.WoundworkNames.GetDamageTypes"))
	FName DamageType;

	/** For poise damage, statuses and tags. Apply Damage's amount replaces its own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Woundwork",
		meta = (GetOptions = "Woundwork.WoundworkNames.GetHits"))
	FName Preset;
};

/** A damage type for Apply Damage that names one in the rules. The project settings can map any other class. */
UCLASS(Blueprintable)
class WOUNDWORK_API UWoundworkDamageType : public UDamageType
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Woundwork")
	FWoundworkHitKind Kind;
};
