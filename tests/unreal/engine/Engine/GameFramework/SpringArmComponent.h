#pragma once

#include "Components/SceneComponent.h"

class USpringArmComponent : public USceneComponent // Obsidian
{
	FAKE_CLASS(USpringArmComponent, USceneComponent)
	float TargetArmLength = 0;            // Cog
	bool bDoCollisionTest = true;         // Cog
	static inline const FName SocketName; // Cog
};
