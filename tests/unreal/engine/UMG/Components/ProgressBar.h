#pragma once

#include "Components/Widget.h"

class UProgressBar : public UWidget // Obsidian
{
	FAKE_CLASS(UProgressBar, UWidget)
	void SetPercent(float Percent) { FakePercent = Percent; } // Obsidian

	float FakePercent = -1;
};
