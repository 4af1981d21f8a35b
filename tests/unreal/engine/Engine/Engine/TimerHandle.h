#pragma once

struct FTimerHandle // ALS
{
	int FakeId = 0;
};
