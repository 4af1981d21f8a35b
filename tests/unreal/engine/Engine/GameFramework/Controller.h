#pragma once

#include "GameFramework/Actor.h"

class AController : public AActor // ALS
{
	FAKE_CLASS(AController, AActor)
	APawn* GetPawn() const { return Pawn; }        // Obsidian
	void Possess(APawn* InPawn) { Pawn = InPawn; } // Cog

private:
	TObjectPtr<APawn> Pawn, Character;
};
