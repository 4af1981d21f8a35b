#pragma once

#include "GameplayTagContainer.h"

class FNativeGameplayTag // Obsidian
{
public:
	explicit FNativeGameplayTag(FName Name) : Tag(FGameplayTag::FakeRegister(Name)) {}
	operator FGameplayTag() const { return Tag; }
	FGameplayTag GetTag() const { return Tag; } // ALS

private:
	FGameplayTag Tag;
};

#define UE_DECLARE_GAMEPLAY_TAG_EXTERN(Name) extern FNativeGameplayTag Name // ALS
#define UE_DEFINE_GAMEPLAY_TAG(Name, Tag) FNativeGameplayTag Name(Tag)      // ALS
