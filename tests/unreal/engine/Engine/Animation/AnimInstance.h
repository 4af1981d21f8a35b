#pragma once

#include "UObject/Object.h"

class UAnimMontage;

enum class EMontagePlayReturnType // CLR
{
	MontageLength // CLR
};

class UAnimInstance : public UObject // ALS
{
	FAKE_CLASS(UAnimInstance, UObject)
	UAnimMontage* GetCurrentActiveMontage() const { return FakePlaying; }                                     // Cog
	void Montage_Stop(float /*BlendOutTime*/, const UAnimMontage* = nullptr) { FakePlaying = nullptr; }       // ALS
	float Montage_Play(UAnimMontage* Montage, float Rate = 1, EMontagePlayReturnType = {}, float StartAt = 0) // CLR
	{
		FakePlaying = Montage, FakeStartedAt = StartAt, FakePlays++;
		return Rate;
	}

	TObjectPtr<UAnimMontage> FakePlaying;
	float FakeStartedAt = 0;
	int32 FakePlays = 0;
};
