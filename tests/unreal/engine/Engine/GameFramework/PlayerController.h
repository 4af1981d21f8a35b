#pragma once

#include "GameFramework/Controller.h"
#include "InputCoreTypes.h"

class APlayerController : public AController // ALS
{
	FAKE_CLASS(APlayerController, AController)
	APlayerController() { PrimaryActorTick.bCanEverTick = true; }
	bool IsInputKeyDown(FKey Key) const { return FakeHeld.Contains(Key); }            // Public
	bool WasInputKeyJustPressed(FKey Key) const { return FakePressed.Contains(Key); } // Public
	virtual void PlayerTick(float /*DeltaTime*/) {}                                   // Obsidian
	void Tick(float DeltaSeconds) override { PlayerTick(DeltaSeconds), FakePressed.Reset(); }

	TObjectPtr<UObject> Player; // Obsidian

	TArray<FKey> FakeHeld, FakePressed;
};
