using UnrealBuildTool;

public class WoundworkSample : ModuleRules
{
	public WoundworkSample(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PrivateDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "GameplayTags", "InputCore", "Woundwork" });
	}
}
