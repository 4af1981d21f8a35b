#pragma once

#include "UObject/Object.h"

struct FFakeSourceData
{
	FString ToJson() const { return FakeFile; } // SUDS

	FString FakeFile;
};

class UAssetImportData : public UObject // SUDS
{
	FAKE_CLASS(UAssetImportData, UObject)
	void Update(const FString& Filename) { FakeFile = Filename; }                        // SUDS
	void UpdateFilenameOnly(const FString& Filename) { FakeFile = Filename; }            // SUDS
	FFakeSourceData GetSourceData() const { return {FakeFile}; }                         // SUDS
	FString GetFirstFilename() const { return FakeFile; }                                // SUDS
	void ExtractFilenames(TArray<FString>& Filenames) const { Filenames.Add(FakeFile); } // SUDS

	FString FakeFile;
};
