#pragma once

#include "CoreMinimal.h"
#include "GameFramework/HUD.h"
#include "WoundworkDamageHandler.h"
#include "ArenaHud.generated.h"

/** Draws on the canvas, since widgets are assets. A real game derives from the plugin's health bar and status icons. */
UCLASS()
class AArenaHud : public AHUD
{
	GENERATED_BODY()

public:
	void AddNumber(const FWoundworkHitEvent& Hit);

	virtual void DrawHUD() override;

private:
	struct FRisingText
	{
		FString Text;
		FVector Place;
		double Since;
	};

	void DrawCombatant(const UWoundworkComponent& Combatant);

	TArray<FRisingText> Numbers;
};

/** A damage handler of the game's own, which shows each hit's number. */
UCLASS()
class UArenaNumberHandler : public UWoundworkDamageHandler
{
	GENERATED_BODY()

public:
	UArenaNumberHandler();

	virtual bool HandleDamage_Implementation(const FWoundworkHitEvent& Hit) override;
};
