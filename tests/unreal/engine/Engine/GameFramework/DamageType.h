#pragma once

#include "UObject/Object.h"

class UDamageType : public UObject // RTS
{
	FAKE_CLASS(UDamageType, UObject)
};
