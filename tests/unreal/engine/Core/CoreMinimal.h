#pragma once

#include "Fake/Containers.h"
#include "Fake/Delegates.h"
#include "Fake/Log.h"
#include "Fake/Math.h"
#include "Fake/Pointers.h"
#include "Fake/Text.h"

class AActor;
class FArchive;
class UClass;
class UObject;
class UWorld;

class FArchive // ALS
{
public:
	bool IsError() const { return bFakeIsError; } // VRExpansion
	FArchive& operator<<(TArray<uint8>& Bytes);   // VRExpansion

	std::vector<uint8> FakeBytes;
	bool bFakeIsLoading = false, bFakeIsError = false;
};

struct TStatId // Obsidian
{
};
#define RETURN_QUICK_DECLARE_CYCLE_STAT(Name, Group) return TStatId() // Obsidian
