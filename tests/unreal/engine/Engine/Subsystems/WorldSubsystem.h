#pragma once

#include "Engine/EngineTypes.h"

class FSubsystemCollectionBase // Obsidian
{
};

class UTickableWorldSubsystem : public UObject // Epic
{
	FAKE_CLASS(UTickableWorldSubsystem, UObject)
	virtual void Initialize(FSubsystemCollectionBase&) { bFakeIsInitialized = true; }                 // Epic
	virtual void Deinitialize() { bFakeIsInitialized = false; }                                       // Epic
	virtual void Tick(float /*DeltaTime*/) {}                                                         // Epic
	virtual TStatId GetStatId() const { FakeCrash("GetStatId is pure virtual", __FILE__, __LINE__); } // Epic

	bool bFakeIsInitialized = false;

protected:
	friend class UWorld;
	virtual bool DoesSupportWorldType(const EWorldType::Type) const { return true; } // Epic
};
