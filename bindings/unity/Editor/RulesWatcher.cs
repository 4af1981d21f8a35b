using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Woundwork.Unity.Editor
{
    /// <summary>Gives running worlds their rules again when the file is saved.</summary>
    internal sealed class RulesWatcher : AssetPostprocessor
    {
        private static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved,
            string[] movedFrom)
        {
            RuleNames.Forget();
            foreach (CombatWorld world in CombatWorld.All.ToArray())
            {
                string path = world.Rules is null ? null : AssetDatabase.GetAssetPath(world.Rules);
                TextAsset saved = imported.Contains(path) ? AssetDatabase.LoadAssetAtPath<TextAsset>(path) : null;
                if (saved != null && world.Reload(saved)) Debug.Log($"Woundwork: reloaded {path}.", saved);
            }
        }
    }
}
