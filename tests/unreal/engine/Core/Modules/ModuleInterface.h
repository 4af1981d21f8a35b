#pragma once

class IModuleInterface // ALS
{
public:
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}  // ALS
	virtual void ShutdownModule() {} // ALS
};
