#pragma once

#include "ArenaFighter.h"
#include "CoreMinimal.h"
#include "GameFramework/PlayerController.h"
#include "ArenaPlayer.generated.h"

UENUM()
enum class EArenaCommand : uint8
{
	Swing,
	RaiseGuard,
	LowerGuard,
	CastBolt,
	CastWard,
	StartOver,
};

UCLASS()
class AArenaPlayer : public AArenaFighter
{
	GENERATED_BODY()

public:
	AArenaPlayer();

	/** Only the server changes combatants, so a client sends what its player wants. */
	UFUNCTION(Server, Reliable)
	void ServerDo(EArenaCommand Command);
};

/** Reads the keys itself, since input actions are assets. */
UCLASS()
class AArenaController : public APlayerController
{
	GENERATED_BODY()

public:
	virtual void PlayerTick(float DeltaTime) override;

private:
	bool bWasGuarding = false;
};
