#pragma once

#include "Components/MeshComponent.h"

class UAnimInstance;

class USkeletalMeshComponent : public UMeshComponent // ALS
{
	FAKE_CLASS(USkeletalMeshComponent, UMeshComponent)
	UAnimInstance* GetAnimInstance() const { return FakeAnimInstance; }                             // ALS
	void SetAllBodiesBelowSimulatePhysics(const FName& Bone, bool bSimulate, bool /*bIncludeSelf*/) // VRExpansion
	{
		FakeSimulated = bSimulate ? Bone : FName();
	}
	void SetAllBodiesBelowPhysicsBlendWeight(
		const FName&, float Weight, bool /*bSkipCustomPhysicsType*/, bool /*bIncludeSelf*/) // Epic
	{
		FakeBlendWeight = Weight;
	}

	TObjectPtr<UAnimInstance> FakeAnimInstance;
	FName FakeSimulated;
	float FakeBlendWeight = 0;
};
