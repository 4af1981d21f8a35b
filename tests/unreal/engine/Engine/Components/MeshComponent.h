#pragma once

#include "Components/SceneComponent.h"

class UMaterialInterface;

class UPrimitiveComponent : public USceneComponent // ALS
{
	FAKE_CLASS(UPrimitiveComponent, USceneComponent)
	void SetCollisionProfileName(FName) {}                                                           // Cog
	void SetMaterial(int32 /*Index*/, UMaterialInterface*) {}                                        // VRExpansion
	bool IsSimulatingPhysics() const { return bFakeIsRagdoll; }                                      // VRExpansion
	void AddImpulse(FVector Impulse, FName /*Bone*/, bool /*bVelChange*/) { FakeImpulse = Impulse; } // HitReact

	FVector FakeImpulse;
	bool bFakeIsRagdoll = false;
};

class UMeshComponent : public UPrimitiveComponent // Obsidian
{
	FAKE_CLASS(UMeshComponent, UPrimitiveComponent)
	void SetVectorParameterValueOnMaterials(const FName, const FVector) {} // Public
};
