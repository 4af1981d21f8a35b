#pragma once

#include "UObject/Object.h"

class UStaticMesh : public UObject // Obsidian
{
	FAKE_CLASS(UStaticMesh, UObject)
};
