// Text between the engine and the library.
#pragma once

#include "CoreMinimal.h"

#include <string>

namespace WoundworkText
{
inline const TCHAR* const HowToInstall = TEXT("In a checkout of Woundwork, run `cargo xtask install unreal PROJECT`.");

inline std::string ToUtf8(const FString& Text)
{
	const FTCHARToUTF8 Converted(*Text);
	return std::string(Converted.Get(), Converted.Length());
}

inline FString ToString(const std::string& Utf8)
{
	return FString(UTF8_TO_TCHAR(Utf8.c_str()));
}

/** None for text that is too long for an FName, on which the engine would assert. */
inline FName ToName(const std::string& Utf8)
{
	return Utf8.size() < static_cast<size_t>(NAME_SIZE) ? FName(*ToString(Utf8)) : FName();
}

/** While this lives, the library's warnings on this thread go to an array and not to the log. */
class FWarningCapture
{
public:
	explicit FWarningCapture(TArray<FString>& Warnings);
	~FWarningCapture();

private:
	TArray<FString>* Outer;
};
} // namespace WoundworkText
