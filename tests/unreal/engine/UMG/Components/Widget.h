#pragma once

#include "Templates/SubclassOf.h"

class UWidget : public UObject // Obsidian
{
	FAKE_CLASS(UWidget, UObject)
	TObjectPtr<UObject> Slot; // Public
};
