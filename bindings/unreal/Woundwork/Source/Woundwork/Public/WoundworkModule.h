#pragma once

#include "CoreMinimal.h"
#include "Modules/ModuleInterface.h"

WOUNDWORK_API DECLARE_LOG_CATEGORY_EXTERN(LogWoundwork, Log, All);

/** Loads the native library. */
class WOUNDWORK_API FWoundworkModule : public IModuleInterface
{
public:
	virtual void StartupModule() override;
	virtual void ShutdownModule() override;

	/** Without the library, every call of the plugin does nothing, and a direct call of woundwork.hpp would crash. */
	static bool IsLibraryLoaded();
};
