using UnrealBuildTool;

public class WoundworkSampleEditorTarget : TargetRules
{
	public WoundworkSampleEditorTarget(TargetInfo Target) : base(Target)
	{
		Type = TargetType.Editor;
		DefaultBuildSettings = BuildSettingsVersion.Latest;
		IncludeOrderVersion = EngineIncludeOrderVersion.Latest;
		ExtraModuleNames.Add("WoundworkSample");
	}
}
