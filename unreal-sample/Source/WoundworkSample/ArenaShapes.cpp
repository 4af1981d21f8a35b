#include "ArenaShapes.h"

#include "Components/StaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "GameFramework/Actor.h"
#include "Materials/MaterialInterface.h"
#include "UObject/ConstructorHelpers.h"

UStaticMeshComponent* ArenaShapes::Add(
	AActor& Actor, const TCHAR* Name, const TCHAR* Shape, const FVector& Location, const FVector& Size)
{
	if (!Actor.GetRootComponent()) Actor.SetRootComponent(Actor.CreateDefaultSubobject<USceneComponent>(TEXT("Root")));
	const FString Path = FString::Printf(TEXT("/Engine/BasicShapes/%s.%s"), Shape, Shape);
	const ConstructorHelpers::FObjectFinder<UStaticMesh> Mesh(*Path);
	const ConstructorHelpers::FObjectFinder<UMaterialInterface> Material(
		TEXT("/Engine/BasicShapes/BasicShapeMaterial.BasicShapeMaterial"));

	UStaticMeshComponent* Component = Actor.CreateDefaultSubobject<UStaticMeshComponent>(Name);
	Component->SetupAttachment(Actor.GetRootComponent());
	Component->SetStaticMesh(Mesh.Object);
	Component->SetMaterial(0, Material.Object);
	Component->SetRelativeLocation(Location);
	Component->SetRelativeScale3D(Size);
	Component->SetCollisionProfileName(TEXT("NoCollision"));
	return Component;
}

void ArenaShapes::Paint(const AActor& Actor, const FVector& Colour)
{
	TArray<UStaticMeshComponent*> Shapes;
	Actor.GetComponents(Shapes);
	for (UStaticMeshComponent* Shape : Shapes) Shape->SetVectorParameterValueOnMaterials(TEXT("Color"), Colour);
}
