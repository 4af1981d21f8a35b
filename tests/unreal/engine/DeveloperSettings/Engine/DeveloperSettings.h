#pragma once

#include "UObject/Object.h"

class UDeveloperSettings : public UObject // Obsidian
{
	FAKE_CLASS(UDeveloperSettings, UObject)
};
