#pragma once

#include "Components/ActorComponent.h"

class USkeletalMeshComponent;

class UPhysicalAnimationComponent : public UActorComponent // Epic
{
	FAKE_CLASS(UPhysicalAnimationComponent, UActorComponent)
	USkeletalMeshComponent* GetSkeletalMesh() const { return FakeMesh; }             // Public
	void SetSkeletalMeshComponent(USkeletalMeshComponent* Mesh) { FakeMesh = Mesh; } // Epic
	void ApplyPhysicalAnimationProfileBelow(
		FName /*Body*/, FName Profile, bool /*bIncludeSelf*/, bool /*bClearNotFound*/) // HitReact
	{
		FakeProfile = Profile;
	}

	TObjectPtr<USkeletalMeshComponent> FakeMesh;
	FName FakeProfile;
};
