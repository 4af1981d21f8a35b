#pragma once

#include "CoreMinimal.h"

class AActor;
class UStaticMeshComponent;

namespace ArenaShapes
{
/** For a constructor: adds a "Cube", "Cylinder" or "Sphere" of the engine's, with no collision. Size is in metres. */
UStaticMeshComponent* Add(
	AActor& Actor, const TCHAR* Name, const TCHAR* Shape, const FVector& Location, const FVector& Size);

/** Colour is red, green and blue. */
void Paint(const AActor& Actor, const FVector& Colour);
} // namespace ArenaShapes
