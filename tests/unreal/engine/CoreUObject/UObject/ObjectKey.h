#pragma once

#include "UObject/Object.h"

template <class T> class TObjectKey // Flow
{
public:
	TObjectKey(const T* Object) : Life(FakeLifeOf(Object)) {}
	bool operator==(const TObjectKey&) const = default;

private:
	std::shared_ptr<FFakeLife> Life;
};
