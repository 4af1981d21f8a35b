#pragma once

#include "GameFramework/Actor.h"

class APawn : public AActor // ALS
{
	FAKE_CLASS(APawn, AActor)
	APawn() { bReplicates = true; }
	void AddMovementInput(FVector Direction) { FakeInput = Direction; } // ALS

	bool bUseControllerRotationYaw = false; // ALS
	EAutoPossessAI AutoPossessAI = {};      // GASShooter
	TObjectPtr<AController> Controller;     // ALS

	FVector FakeInput;
};
