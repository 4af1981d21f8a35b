using System.Collections.Generic;

namespace UnityEngine
{
    // Modules/Animation/ScriptBindings/Animator.bindings.cs
    public class Animator : Behaviour
    {
        internal readonly List<string> triggers = new List<string>();
        internal readonly Dictionary<string, bool> bools = new Dictionary<string, bool>();
        internal readonly Dictionary<string, float> floats = new Dictionary<string, float>();

        public void SetTrigger(string name) => triggers.Add(name);
        public void SetBool(string name, bool value) => bools[name] = value;
        public void SetFloat(string name, float value) => floats[name] = value;
    }

    // Modules/Audio/Public/ScriptBindings/Audio.bindings.cs
    public sealed class AudioClip : Object
    {
    }

    // Modules/Audio/Public/ScriptBindings/Audio.bindings.cs
    public sealed class AudioSource : Behaviour
    {
        internal static readonly List<AudioClip> Played = new List<AudioClip>();

        public static void PlayClipAtPoint(AudioClip clip, Vector3 position) => Played.Add(clip);
    }

    // Runtime/Export/Camera/Camera.bindings.cs
    public sealed class Camera : Behaviour
    {
        public static Camera main => (Camera)StandIns.Engine.Components.Find(it => it is Camera && it != null);
    }

    // Runtime/2D/Common/ScriptBindings/Sprites.bindings.cs
    public sealed class Sprite : Object
    {
    }

    // Modules/TextRendering/TextRendering.bindings.cs
    public enum TextAnchor
    {
        MiddleCenter,
    }

    // Modules/TextRendering/TextRendering.bindings.cs
    public sealed class TextMesh : Component
    {
        public string text { get; set; }
        public Color color { get; set; }
        public TextAnchor anchor { get; set; }
        public int fontSize { get; set; }
        public float characterSize { get; set; }
    }
}
