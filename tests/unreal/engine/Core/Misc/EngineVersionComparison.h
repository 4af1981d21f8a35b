#pragma once

#define UE_VERSION_OLDER_THAN(Major, Minor, Patch) (FAKE_MINOR_VERSION < (Minor)) // OUU
