#pragma once

#include "UObject/Object.h"

class UPackage : public UObject // SUDS
{
	FAKE_CLASS(UPackage, UObject)
};
