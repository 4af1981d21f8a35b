#pragma once

#include "ArenaFighter.h"
#include "CoreMinimal.h"
#include "ArenaEnemy.generated.h"

/** Walks to the nearest player and attacks. */
UCLASS(Abstract)
class AArenaEnemy : public AArenaFighter
{
	GENERATED_BODY()

public:
	AArenaEnemy();

	virtual void Tick(float DeltaSeconds) override;
};

UCLASS()
class AArenaBrute : public AArenaEnemy
{
	GENERATED_BODY()

public:
	AArenaBrute();
};

UCLASS()
class AArenaGhoul : public AArenaEnemy
{
	GENERATED_BODY()

public:
	AArenaGhoul();
};
