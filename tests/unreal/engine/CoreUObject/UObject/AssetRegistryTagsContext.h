#pragma once

#include "UObject/Object.h"

static_assert(FAKE_MINOR_VERSION >= 4, "Unreal 5.3 has no such header");

class FAssetRegistryTagsContext // SUDS
{
public:
	void AddTag(const UObject::FAssetRegistryTag& Tag) { FakeTags.Add(Tag); } // SUDS

	TArray<UObject::FAssetRegistryTag>& FakeTags;
};
