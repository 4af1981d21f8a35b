#pragma once

#include "UObject/Object.h"

class UMaterialInterface : public UObject // ALS
{
	FAKE_CLASS(UMaterialInterface, UObject)
};
