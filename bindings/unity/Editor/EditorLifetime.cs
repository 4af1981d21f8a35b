using UnityEditor;

namespace Woundwork.Unity.Editor
{
    /// <summary>Ends the worlds before the code that they call back into is unloaded, and when play ends.</summary>
    internal static class EditorLifetime
    {
        [InitializeOnLoadMethod]
        private static void Listen()
        {
            AssemblyReloadEvents.beforeAssemblyReload += CombatLoop.Stop;
            EditorApplication.playModeStateChanged += change =>
            {
                if (change == PlayModeStateChange.EnteredEditMode) CombatLoop.Stop();
            };
        }
    }
}
