#pragma once

#include "UObject/Object.h"

template <class T> class TSubclassOf // ALS
{
public:
	TSubclassOf(UClass* From = nullptr) : Class(From) {}
	operator UClass*() const { return Class && Class->IsChildOf(T::StaticClass()) ? Class : nullptr; }
	template <class U>
	requires std::is_base_of_v<U, T>
	operator TSubclassOf<U>() const { return Class; }
	bool operator==(const TSubclassOf&) const = default;

private:
	UClass* Class;
};
