#include "WoundworkDamageHandler.h"

#include "Engine/World.h"
#include "GameFramework/Actor.h"

#include <utility>

bool UWoundworkDamageHandler::HandleDamage_Implementation(const FWoundworkHitEvent&)
{
	return true;
}

UWorld* UWoundworkDamageHandler::GetWorld() const
{
	// Overriding this without calling Super is also what lets a Blueprint handler use nodes that need a world.
	return CurrentWorld.Get();
}

void UWoundworkHandlerChain::Run(const FWoundworkHitEvent& Hit) const
{
	for (int32 Index = 0; Index < Handlers.Num() && IsValid(Hit.Target); Index++)
	{
		UWoundworkDamageHandler* Handler = Handlers[Index];
		if (!Handler || (Handler->bIsCosmetic && Hit.Target->GetNetMode() == NM_DedicatedServer)) continue;
		if (Hit.Result.bPeriodic && !Handler->bHandlesTicks) continue;
		if (Hit.Result.Prevented != EWoundworkPrevented::None && !Handler->bHandlesPrevented) continue;

		const TWeakObjectPtr<UWorld> OuterWorld = std::exchange(Handler->CurrentWorld, Hit.Target->GetWorld());
		const bool bGoesOn = Handler->HandleDamage(Hit);
		Handler->CurrentWorld = OuterWorld;
		if (!bGoesOn) return;
	}
}
