#include "UObject/AssetRegistryTagsContext.h"
#include "UObject/Package.h"

namespace
{
/** What the next constructor of UObject takes. */
struct
{
	UClass* Class;
	UObject* Outer;
	FName Name;
} Pending;

/** It is never destroyed, so the leak checker sees the objects that are left as reachable. */
std::list<UObject*>& Objects = *new std::list<UObject*>;
} // namespace

UObject::UObject() : FakeClass(std::exchange(Pending.Class, nullptr)), FakeOuter(Pending.Outer), FakeName(Pending.Name)
{
	check(FakeClass);
	Objects.push_back(this);
}

UObject::~UObject()
{
	FakeLife->Object = nullptr;
}

void UObject::GetAssetRegistryTags(FAssetRegistryTagsContext) const {}

UClass* UObject::StaticClass()
{
	static UClass Info{nullptr, u"UObject", [] { return new UObject; }};
	return &Info;
}

UObject* UClass::FakeNew(UObject* Outer, FName Name)
{
	static int32 Made = 0;
	Pending = {this, Outer, Name.IsNone() ? FName(*FString::Printf(u"%s_%d", FakeName + 1, Made++)) : Name};
	UObject* Object = FakeConstruct();
	Object->bFakeIsConstructing = false;
	return Object;
}

UObject* UClass::GetDefaultObject()
{
	return FakeDefault ? FakeDefault : FakeDefault = FakeNew(nullptr);
}

UPackage* GetTransientPackage()
{
	return GetMutableDefault<UPackage>();
}

std::shared_ptr<FFakeLife> FakeLifeOf(const UObject* Object)
{
	return Object ? Object->FakeLife : nullptr;
}

void FakeCollectGarbage()
{
	// An outer is older than what it owns.
	for (UObject* Object : Objects) Object->FakeLife->bIsGarbage |= Object->FakeOuter && !IsValid(Object->FakeOuter);
	Objects.remove_if([](UObject* Object) { return !IsValid(Object) && (delete Object, true); });
}
