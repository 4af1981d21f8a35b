#pragma once

#include "GameFramework/Actor.h"

class AGameStateBase : public AActor // Obsidian
{
	FAKE_CLASS(AGameStateBase, AActor)
	AGameStateBase() { bReplicates = true; }
};
