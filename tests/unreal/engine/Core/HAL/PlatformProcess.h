#pragma once

#include "CoreMinimal.h"

struct FPlatformProcess // Cog
{
	static void* GetDllHandle(const TCHAR* Filename); // Sentry
};
