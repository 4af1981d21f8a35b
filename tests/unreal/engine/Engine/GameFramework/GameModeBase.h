#pragma once

#include "GameFramework/Actor.h"

class AGameStateBase;
class AHUD;
class APlayerController;

class AGameModeBase : public AActor // Obsidian
{
	FAKE_CLASS(AGameModeBase, AActor)
	virtual void InitGame(const FString& /*MapName*/, const FString& /*Options*/, FString& /*ErrorMessage*/) {
	}                                                                                           // Obsidian
	virtual void StartPlay();                                                                   // Public
	virtual void RestartPlayer(AController*) {}                                                 // RTS
	virtual void RestartPlayerAtTransform(AController* NewPlayer, const FTransform& Transform); // Public

	TSubclassOf<APawn> DefaultPawnClass;                  // Obsidian
	TSubclassOf<APlayerController> PlayerControllerClass; // Obsidian
	TSubclassOf<AGameStateBase> GameStateClass;           // Obsidian
	TSubclassOf<AHUD> HUDClass;                           // Public
};
