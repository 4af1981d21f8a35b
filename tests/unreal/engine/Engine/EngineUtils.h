#pragma once

#include "Engine/World.h"

template <class T> class TActorIterator // Cog
{
public:
	explicit TActorIterator(const UWorld* World)
	{
		for (AActor* Actor : World->FakeLivingActors())
		{
			if (Cast<T>(Actor)) Left.push_back(Cast<T>(Actor));
		}
	}
	explicit operator bool() const { return !Left.empty(); }
	void operator++() { Left.pop_front(); }
	T* operator*() const { return Left.front(); }
	T* operator->() const { return Left.front(); }

private:
	std::list<T*> Left;
};
