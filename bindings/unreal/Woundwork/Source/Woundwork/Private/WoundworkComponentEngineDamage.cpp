// Apply Damage. Its point and radial forms raise their own delegate and then OnTakeAnyDamage, so the first only notes
// the direction, and the second deals the one hit.
#include "GameFramework/Actor.h"
#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"
#include "WoundworkComponent.h"
#include "WoundworkModule.h"
#include "WoundworkSettings.h"
#include "WoundworkWorld.h"

namespace
{
FWoundworkHitKind KindOfDamage(const UDamageType* DamageType)
{
	if (const UWoundworkDamageType* Ours = Cast<UWoundworkDamageType>(DamageType)) return Ours->Kind;
	for (const UClass* Class = DamageType ? DamageType->GetClass() : nullptr; Class; Class = Class->GetSuperClass())
	{
		for (const auto& Mapped : GetDefault<UWoundworkSettings>()->DamageTypes)
		{
			if (Mapped.Key.Get() == Class) return Mapped.Value;
		}
	}
	return {};
}
} // namespace

void UWoundworkComponent::ListenForEngineDamage(bool bListen)
{
	AActor* Actor = GetOwner();
	if (bListen)
	{
		Actor->OnTakeAnyDamage.AddUniqueDynamic(this, &UWoundworkComponent::TakeAnyDamage);
		Actor->OnTakePointDamage.AddUniqueDynamic(this, &UWoundworkComponent::NotePointDamage);
		Actor->OnTakeRadialDamage.AddUniqueDynamic(this, &UWoundworkComponent::NoteRadialDamage);
		return;
	}
	Actor->OnTakeAnyDamage.RemoveAll(this);
	Actor->OnTakePointDamage.RemoveAll(this);
	Actor->OnTakeRadialDamage.RemoveAll(this);
}

void UWoundworkComponent::NotePointDamage(AActor*, float, AController*, FVector, UPrimitiveComponent*, FName,
	FVector ShotFromDirection, const UDamageType*, AActor*)
{
	if (State.IsValid()) State->NotedDirection = ShotFromDirection;
}

void UWoundworkComponent::NoteRadialDamage(
	AActor* DamagedActor, float, const UDamageType*, FVector Origin, const FHitResult&, AController*, AActor*)
{
	if (State.IsValid()) State->NotedDirection = DamagedActor->GetActorLocation() - Origin;
}

void UWoundworkComponent::TakeAnyDamage(
	AActor*, float Amount, const UDamageType* DamageType, AController* InstigatedBy, AActor* Causer)
{
	if (!State.IsValid()) return;
	FWoundworkHit Hit;
	Hit.Direction = std::exchange(State->NotedDirection, FVector::ZeroVector);
	if (!bTakeEngineDamage) return;
	if (Amount < 0)
	{
		UE_LOG(LogWoundwork, Warning, TEXT("%s: negative damage did nothing. Call Heal to heal."),
			*GetNameSafe(GetOwner()));
		return;
	}

	const FWoundworkHitKind Kind = KindOfDamage(DamageType);
	Hit.Amount = woundwork::Number(Amount);
	Hit.DamageType = Kind.DamageType;
	Hit.Preset = Kind.Preset;
	Hit.Causer = Causer;
	Hit.Instigator = InstigatedBy;
	if (!Hit.Instigator && Causer) Hit.Instigator = Causer->GetInstigator() ? Causer->GetInstigator() : Causer;
	Damage(Hit);
}
