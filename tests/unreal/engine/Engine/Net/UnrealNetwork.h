#pragma once

#include "UObject/Object.h"

#define DOREPLIFETIME(Class, Property) OutLifetimeProps.Add(Class::FakeReplicate##Property()) // Obsidian
