#pragma once

#include "Components/Widget.h"

class UPanelWidget : public UWidget // Steves
{
	FAKE_CLASS(UPanelWidget, UWidget)
	void AddChild(UWidget* Child) { FakeChildren.Add(Child); }       // Obsidian
	void RemoveChild(UWidget* Child) { FakeChildren.Remove(Child); } // Steves

	TArray<UWidget*> FakeChildren;
};
