#pragma once

#include "CoreMinimal.h"

/** The text of the rules. A real game imports a .wwrules file, and picks the asset in the project settings. */
FString ArenaRulesText();
