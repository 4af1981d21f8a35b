#pragma once

#include "UObject/Object.h"

class UDataAsset : public UObject // ALS
{
	FAKE_CLASS(UDataAsset, UObject)
};
