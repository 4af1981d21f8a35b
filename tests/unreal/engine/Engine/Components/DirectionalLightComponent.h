#pragma once

#include "Components/SceneComponent.h"

class UDirectionalLightComponent : public USceneComponent // Cesium
{
	FAKE_CLASS(UDirectionalLightComponent, USceneComponent)
};
