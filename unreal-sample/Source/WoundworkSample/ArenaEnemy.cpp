#include "ArenaEnemy.h"

#include "Components/StaticMeshComponent.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "WoundworkComponent.h"
#include "WoundworkTags.h"

AArenaEnemy::AArenaEnemy()
{
	PrimaryActorTick.bCanEverTick = true;
	AutoPossessAI = EAutoPossessAI::PlacedInWorldOrSpawned;
}

void AArenaEnemy::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	if (!HasAuthority() || bIsWeaponRaised || !Combatant->CanAct(WoundworkTags::Action_Move)) return;
	const AArenaFighter* Foe = FindNearestFoe(GetActorLocation());
	if (!Foe) return;

	const FVector Offset = Foe->GetActorLocation() - GetActorLocation();
	if (Offset.Size2D() > 0.8 * Reach)
	{
		AddMovementInput(Offset.GetSafeNormal2D());
		return;
	}
	SetActorRotation(Offset.GetSafeNormal2D().Rotation());
	Attack();
}

AArenaBrute::AArenaBrute()
{
	Combatant->Archetype = TEXT("brute");
	AttackPreset = TEXT("heavy_blow");
	WindUp = 0.9f;
	AttackCooldown = 2.5f;
	Colour = FVector(0.6, 0.1, 0.05);
	Body->SetRelativeScale3D(FVector(1.1, 1.1, 2));
	GetCharacterMovement()->MaxWalkSpeed = 180;
}

AArenaGhoul::AArenaGhoul()
{
	Combatant->Archetype = TEXT("ghoul");
	AttackPreset = TEXT("claws");
	WindUp = 0.4f;
	AttackCooldown = 1.5f;
	Colour = FVector(0.35, 0.45, 0.2);
	GetCharacterMovement()->MaxWalkSpeed = 280;
}
