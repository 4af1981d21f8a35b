#pragma once

#include "Components/Widget.h"

struct FGeometry // Obsidian
{
};

class UUserWidget : public UWidget // Obsidian
{
	FAKE_CLASS(UUserWidget, UWidget)
	void FakeConstruct() { NativeConstruct(); }
	void FakeTick() { NativeTick({}, 0); }

protected:
	virtual void NativeConstruct() {}                                 // Obsidian
	virtual void NativeTick(const FGeometry&, float /*DeltaTime*/) {} // Obsidian
};

template <class T> T* CreateWidget(UWidget* Owner, TSubclassOf<UUserWidget> Class)
{
	return NewObject<T>(Owner, static_cast<UClass*>(Class));
} // Obsidian
