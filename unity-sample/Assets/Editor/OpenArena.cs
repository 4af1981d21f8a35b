using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace Arena
{
    /// <summary>Unity opens a fresh clone on an empty scene. This opens the arena in its place.</summary>
    internal static class OpenArena
    {
        [InitializeOnLoadMethod]
        private static void Schedule() => EditorApplication.delayCall += () =>
        {
            if (SessionState.GetBool(nameof(OpenArena), false)) return;
            SessionState.SetBool(nameof(OpenArena), true);
            if (string.IsNullOrEmpty(SceneManager.GetActiveScene().path))
            {
                EditorSceneManager.OpenScene("Assets/Arena.unity");
            }
        };
    }
}
