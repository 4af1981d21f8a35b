#pragma once

#include "Components/Widget.h"

class UTexture2D;

class UImage : public UWidget // Obsidian
{
	FAKE_CLASS(UImage, UWidget)
	void SetBrushFromTexture(UTexture2D* Texture) { FakeTexture = Texture; } // Obsidian

	TObjectPtr<UTexture2D> FakeTexture;
};
