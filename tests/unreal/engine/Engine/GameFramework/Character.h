#pragma once

#include "GameFramework/Pawn.h"

class UCharacterMovementComponent;
class USkeletalMeshComponent;

class ACharacter : public APawn // ALS
{
	FAKE_CLASS(ACharacter, APawn)
	ACharacter();
	USkeletalMeshComponent* GetMesh() const { return Mesh; }                                // ALS
	UCharacterMovementComponent* GetCharacterMovement() const { return CharacterMovement; } // ALS

	void FakeMove(float Seconds) override;

private:
	TObjectPtr<USkeletalMeshComponent> Mesh;
	TObjectPtr<UCharacterMovementComponent> CharacterMovement;
};
