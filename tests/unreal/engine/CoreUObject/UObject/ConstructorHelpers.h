#pragma once

#include "UObject/Object.h"

struct ConstructorHelpers // Obsidian
{
	template <class T> struct FObjectFinder // Obsidian
	{
		explicit FObjectFinder(const TCHAR* Path) : Object(NewObject<T>(nullptr, Path)) {}

		TObjectPtr<T> Object; // Obsidian
	};
};
