#pragma once

#include "Components/MeshComponent.h"

class UStaticMesh;

class UStaticMeshComponent : public UMeshComponent // Obsidian
{
	FAKE_CLASS(UStaticMeshComponent, UMeshComponent)
	bool SetStaticMesh(UStaticMesh* Mesh) { return Mesh != nullptr; } // Obsidian
};
