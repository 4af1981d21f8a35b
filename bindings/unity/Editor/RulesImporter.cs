using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Woundwork.Unity.Editor
{
    /// <summary>Imports a rules file as a TextAsset, and reports each mistake with its line and column.</summary>
    [ScriptedImporter(1, Extension)]
    internal sealed class RulesImporter : ScriptedImporter
    {
        public const string Extension = "wwrules";

        private const string Template = @"// See docs/rules.md in Woundwork's manual.
{
  ""hits"": {
    ""sword"": { ""extends"": ""melee"", ""amount"": 20, ""applies"": [""bleed""] }
  },
  ""statuses"": {
    ""bleed"": { ""stacking"": ""refresh"", ""duration"": 3, ""tick"": { ""interval"": 1, ""damage"": 2 } }
  },
  ""archetypes"": {
    ""grunt"": { ""stats"": { ""max_health"": 60 } }
  }
}
";

        public static bool Imports(string path) =>
            path.EndsWith("." + Extension, System.StringComparison.OrdinalIgnoreCase);

        public override void OnImportAsset(AssetImportContext ctx)
        {
            // It is imported even with mistakes, so that the scenes which refer to it keep their reference. That
            // reference depends on the identifier, which therefore must never change.
            var asset = new TextAsset(File.ReadAllText(ctx.assetPath));
            ctx.AddObjectToAsset("rules", asset);
            ctx.SetMainObject(asset);
            try
            {
                new Rules(File.ReadAllBytes(ctx.assetPath), ctx.assetPath, line => ctx.LogImportWarning(line, asset))
                    .Dispose();
            }
            catch (WoundworkException error)
            {
                foreach (string line in error.Message.Split('\n')) ctx.LogImportError(line, asset);
            }
            catch (LibraryUnavailableException error)
            {
                ctx.LogImportWarning($"{ctx.assetPath} was not checked. {error.Message}", asset);
            }
        }

        [MenuItem("Assets/Create/Woundwork/Rules")]
        private static void Create()
        {
            string path = EditorUtility.SaveFilePanelInProject("New rules", "Rules", Extension, "");
            if (string.IsNullOrEmpty(path)) return;
            File.WriteAllText(path, Template);
            AssetDatabase.ImportAsset(path);
        }
    }
}
