using UnrealBuildTool;

public class WoundworkSampleTarget : TargetRules
{
	public WoundworkSampleTarget(TargetInfo Target) : base(Target)
	{
		Type = TargetType.Game;
		DefaultBuildSettings = BuildSettingsVersion.Latest;
		IncludeOrderVersion = EngineIncludeOrderVersion.Latest;
		ExtraModuleNames.Add("WoundworkSample");
	}
}
