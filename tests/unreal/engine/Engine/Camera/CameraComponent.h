#pragma once

#include "Components/SceneComponent.h"

class UCameraComponent : public USceneComponent // Obsidian
{
	FAKE_CLASS(UCameraComponent, USceneComponent)
};
