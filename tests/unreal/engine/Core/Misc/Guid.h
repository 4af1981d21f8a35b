#pragma once

#include "CoreMinimal.h"

struct FGuid // Obsidian
{
	static FGuid NewGuid(); // Obsidian

	uint32 A, B, C, D; // Public
};
