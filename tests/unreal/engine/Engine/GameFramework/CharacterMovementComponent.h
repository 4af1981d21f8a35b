#pragma once

#include "Components/ActorComponent.h"

class UCharacterMovementComponent : public UActorComponent // ALS
{
	FAKE_CLASS(UCharacterMovementComponent, UActorComponent)
	bool IsJumpAllowed() const { return bFakeCanJump; }             // PB
	void SetJumpAllowed(bool bAllowed) { bFakeCanJump = bAllowed; } // Epic

	float MaxWalkSpeed = 600;               // ALS
	float MaxWalkSpeedCrouched = 300;       // ALS
	float MaxSwimSpeed = 300;               // VRExpansion
	float MaxFlySpeed = 600;                // Public
	float MaxCustomMovementSpeed = 600;     // Public
	bool bOrientRotationToMovement = false; // ALS

	bool bFakeCanJump = true;
};
