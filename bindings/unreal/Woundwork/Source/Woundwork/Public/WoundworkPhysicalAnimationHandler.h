#pragma once

#include "CoreMinimal.h"
#include "Engine/TimerHandle.h"
#include "WoundworkDamageHandler.h"
#include "WoundworkPhysicalAnimationHandler.generated.h"

class USkeletalMeshComponent;

/** Knocks a living target's bodies along the hit, and blends back. The target needs a Physical Animation component. */
UCLASS(meta = (DisplayName = "Physical Animation"))
class WOUNDWORK_API UWoundworkPhysicalAnimationHandler : public UWoundworkDamageHandler
{
	GENERATED_BODY()

public:
	virtual bool HandleDamage_Implementation(const FWoundworkHitEvent& Hit) override;

	/** It and the bodies below it are simulated. */
	UPROPERTY(EditAnywhere, Category = "Woundwork")
	FName Bone = TEXT("spine_01");

	/** A physical animation profile of the target's physics asset. */
	UPROPERTY(EditAnywhere, Category = "Woundwork")
	FName Profile;

	/** The speed that the bone is given, in centimetres a second. */
	UPROPERTY(EditAnywhere, Category = "Woundwork", meta = (ClampMin = 0))
	float Speed = 400;

	/** Seconds until the animation has taken over again. */
	UPROPERTY(EditAnywhere, Category = "Woundwork", meta = (ClampMin = 0))
	float BlendOutTime = 0.4f;

private:
	void BlendOut(TWeakObjectPtr<USkeletalMeshComponent> Mesh, double Start);

	TMap<TWeakObjectPtr<USkeletalMeshComponent>, FTimerHandle> Blends;
};
