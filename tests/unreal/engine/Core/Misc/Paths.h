#pragma once

#include "CoreMinimal.h"

struct FPaths // Cog
{
	static FString Combine(const FString& A, const FString& B, const FString& C)
	{
		return A + u"/" + B + u"/" + C;
	}                                                     // Sentry
	static FString GetCleanFilename(const FString& Path); // Sentry
};
