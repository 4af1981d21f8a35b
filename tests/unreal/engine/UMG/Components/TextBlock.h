#pragma once

#include "Components/Widget.h"

class UTextBlock : public UWidget // Steves
{
	FAKE_CLASS(UTextBlock, UWidget)
	void SetText(FText Text) { FakeText = Text.FakeText; } // Obsidian

	FString FakeText;
};
