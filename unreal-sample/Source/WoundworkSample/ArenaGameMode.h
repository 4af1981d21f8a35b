#pragma once

#include "CoreMinimal.h"
#include "GameFramework/GameModeBase.h"
#include "GameFramework/GameStateBase.h"
#include "ArenaGameMode.generated.h"

class UWoundworkStatusVisuals;

UCLASS()
class AArenaGameMode : public AGameModeBase
{
	GENERATED_BODY()

public:
	AArenaGameMode();

	/** Gives a world the rules and the handler chain. Neither replicates, so each machine builds its own. */
	static void SetUpCombat(UWorld* World);
	static UWoundworkStatusVisuals* MakeStatusVisuals(UObject* Outer);

	virtual void InitGame(const FString& MapName, const FString& Options, FString& ErrorMessage) override;
	virtual void StartPlay() override;
	virtual void RestartPlayer(AController* NewPlayer) override;

private:
	int32 PlayersStarted = 0;
};

/** A client has no game mode, and gets this before any actor begins play. */
UCLASS()
class AArenaGameState : public AGameStateBase
{
	GENERATED_BODY()

public:
	virtual void PostInitializeComponents() override;
};
