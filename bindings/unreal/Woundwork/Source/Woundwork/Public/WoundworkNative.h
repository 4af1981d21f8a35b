#pragma once

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "woundwork.hpp"
THIRD_PARTY_INCLUDES_END
