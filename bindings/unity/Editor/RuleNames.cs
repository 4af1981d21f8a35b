using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Woundwork.Unity.Editor
{
    /// <summary>The names for drop-downs: from the open scenes' rules or, with none, from all in the project.</summary>
    internal static class RuleNames
    {
        private static readonly Dictionary<NameKind, string[]> Known = new Dictionary<NameKind, string[]>();
        private static bool isStale = true;

        /// <summary>Sorted. Null if the rules cannot be read, which importing them or starting play reports.</summary>
        public static string[] Of(NameKind kind)
        {
            if (isStale) Read();
            return Known.TryGetValue(kind, out string[] names) ? names : null;
        }

        public static void Forget() => isStale = true;

        private static TextAsset[] FindRules()
        {
            TextAsset[] inScenes = Resources.FindObjectsOfTypeAll<CombatSettings>()
                .Where(settings => !EditorUtility.IsPersistent(settings) && settings.Rules != null)
                .Select(settings => settings.Rules).Distinct().ToArray();
            return inScenes.Length > 0 ? inScenes : AssetDatabase.GetAllAssetPaths().Where(RulesImporter.Imports)
                .Select(AssetDatabase.LoadAssetAtPath<TextAsset>).Where(asset => asset != null).ToArray();
        }

        private static void Read()
        {
            isStale = false;
            Known.Clear();
            try
            {
                foreach (TextAsset asset in FindRules().DefaultIfEmpty()) Add(asset);
            }
            catch (Exception error) when (error is WoundworkException || error is LibraryUnavailableException)
            {
                Known.Clear();
            }
        }

        private static void Add(TextAsset asset)
        {
            using Rules rules = asset == null ? new Rules("{}") : new Rules(asset.bytes, asset.name, _ => { });
            using var world = new World(rules);
            foreach (NameKind kind in Enum.GetValues(typeof(NameKind)))
            {
                IEnumerable<string> before = Known.TryGetValue(kind, out string[] names) ? names : Array.Empty<string>();
                Known[kind] = before.Union(world.ListNames(kind), StringComparer.OrdinalIgnoreCase)
                    .OrderBy(name => name, StringComparer.OrdinalIgnoreCase).ToArray();
            }
        }
    }
}
