#pragma once

#include "UObject/Object.h"

class UTexture2D : public UObject // Obsidian
{
	FAKE_CLASS(UTexture2D, UObject)
};
