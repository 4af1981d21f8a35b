#pragma once

#include "GameplayTagContainer.h"

class IGameplayTagsEditorModule // Yap
{
public:
	static IGameplayTagsEditorModule Get() { return {}; }                       // Yap
	bool AddNewGameplayTagToINI(const FString& Tag, const FString& /*Comment*/) // Yap
	{
		check(!FGameplayTag::FakeRegistered.Contains(*Tag) && !Tag.Contains(u","));
		return FGameplayTag::FakeRegister(*Tag).IsValid();
	}
};
