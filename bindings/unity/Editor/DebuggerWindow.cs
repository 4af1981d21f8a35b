using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Woundwork.Unity.Editor
{
    /// <summary>Lists each world's entities, and unfolds one into its stats, statuses and last hits.</summary>
    internal sealed class DebuggerWindow : EditorWindow
    {
        private const int MostListed = 200;

        private readonly Dictionary<CombatWorld, HitRecorder> recorders = new Dictionary<CombatWorld, HitRecorder>();
        private readonly HashSet<Entity> unfolded = new HashSet<Entity>();

        // IMGUI needs the same controls in each pass of a frame, so what is drawn changes only between frames.
        private readonly List<(string Title, Entity Entity, EntityReport Report)> lines =
            new List<(string, Entity, EntityReport)>();

        private string search = "";
        private Vector2 scroll;

        [MenuItem("Window/Analysis/Woundwork Debugger")]
        private static void Open() => GetWindow<DebuggerWindow>("Woundwork");

        private void OnDisable()
        {
            foreach (HitRecorder recorder in recorders.Values) recorder.Dispose();
            recorders.Clear();
        }

        private void OnInspectorUpdate()
        {
            foreach (CombatWorld ended in recorders.Keys.Where(world => !world.IsUsable).ToArray())
            {
                recorders.Remove(ended);
            }
            unfolded.RemoveWhere(entity => !entity.Exists);
            lines.Clear();
            foreach (CombatWorld world in CombatWorld.All.Where(world => world.IsUsable)) List(world);
            if (lines.Count == 0) lines.Add(("No world is running.", default, null));
            Repaint();
        }

        private void List(CombatWorld world)
        {
            if (!recorders.TryGetValue(world, out HitRecorder recorder))
            {
                recorders[world] = recorder = new HitRecorder(world.Core);
            }
            recorder.ForgetDespawned();
            var matches = EntityReport.EntitiesOf(world.Core)
                .Select(entity => (Entity: entity, Title: EntityReport.Title(world, entity)))
                .Where(it => it.Title.Contains(search, System.StringComparison.OrdinalIgnoreCase)).ToList();
            string rules = world.Rules != null ? world.Rules.name : "Default rules";
            string cut = matches.Count > MostListed ? $"; the first {MostListed} are listed" : "";
            lines.Add(($"{rules} at {world.Core.Time:0.0} s, entities: {matches.Count}{cut}", default, null));
            foreach ((Entity entity, string title) in matches.Take(MostListed))
            {
                lines.Add((title, entity,
                    unfolded.Contains(entity) ? new EntityReport(world, entity, recorder) : null));
            }
        }

        private void OnGUI()
        {
            search = EditorGUILayout.TextField("Search", search);
            scroll = EditorGUILayout.BeginScrollView(scroll);
            foreach ((string text, Entity entity, EntityReport report) in lines)
            {
                if (entity.IsNone) EditorGUILayout.LabelField(text, EditorStyles.boldLabel);
                else if (EditorGUILayout.Foldout(unfolded.Contains(entity), text, true)) unfolded.Add(entity);
                else unfolded.Remove(entity);
                if (report != null) Draw(report);
            }
            EditorGUILayout.EndScrollView();
        }

        private static void Draw(EntityReport report)
        {
            foreach ((int depth, string label, string value) in report.Rows)
            {
                EditorGUI.indentLevel = depth + 1;
                if (depth == 0) EditorGUILayout.LabelField(label, EditorStyles.boldLabel);
                else EditorGUILayout.LabelField(label, value);
            }
            EditorGUI.indentLevel = 0;
        }
    }
}
