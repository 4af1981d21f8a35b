#pragma once

#include "CoreMinimal.h"

struct FFileHelper // SUDS
{
	static bool LoadFileToString(FString& Result, const TCHAR* Filename); // Sentry
};
