#pragma once

#include "UObject/Object.h"

class UAnimMontage : public UObject // ALS
{
	FAKE_CLASS(UAnimMontage, UObject)
	float GetPlayLength() const { return 2; } // ALS
};
