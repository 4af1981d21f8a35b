#pragma once

#include "GameFramework/Actor.h"

class AHUD : public AActor // Obsidian
{
	FAKE_CLASS(AHUD, AActor)
	virtual void DrawHUD() { FakeTexts.Reset(), FakeWidths.Reset(); }                                   // RTS
	void DrawText(const FString& Text, FLinearColor, float /*X*/, float /*Y*/) { FakeTexts.Add(Text); } // Public
	void DrawRect(FLinearColor, float /*X*/, float /*Y*/, float Width, float /*Height*/)
	{
		FakeWidths.Add(Width);
	}                                                                                // Public
	FVector Project(FVector Location) const { return {Location.Y, -Location.X, 1}; } // RTS

	TArray<FString> FakeTexts;
	TArray<float> FakeWidths;
};
