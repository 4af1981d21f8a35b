#pragma once

#include "UObject/Object.h"

class UInterface : public UObject // Obsidian
{
	FAKE_CLASS(UInterface, UObject)
};
