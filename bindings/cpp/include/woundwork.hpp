// Woundwork for C++17: header-only, with no exceptions and no RTTI.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// woundwork.h has the contract of each function, struct and constant. These headers say only what C++ adds.
#ifndef WOUNDWORK_HPP
#define WOUNDWORK_HPP

#include "woundwork/library.hpp"
#include "woundwork/world.hpp"

#endif
