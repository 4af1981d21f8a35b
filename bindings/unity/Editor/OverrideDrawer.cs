using UnityEditor;
using UnityEngine;

namespace Woundwork.Unity.Editor
{
    /// <summary>A tick box and a value on one line.</summary>
    [CustomPropertyDrawer(typeof(Override<>))]
    internal sealed class OverrideDrawer : PropertyDrawer
    {
        private const float BoxWidth = 20;

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            SerializedProperty isSet = property.FindPropertyRelative(nameof(Override<int>.isSet));
            SerializedProperty value = property.FindPropertyRelative(nameof(Override<int>.value));
            Rect rest = EditorGUI.PrefixLabel(position, EditorGUI.BeginProperty(position, label, property));
            int indent = EditorGUI.indentLevel;
            EditorGUI.indentLevel = 0;
            EditorGUI.PropertyField(new Rect(rest.x, rest.y, BoxWidth, rest.height), isSet, GUIContent.none);
            EditorGUI.BeginDisabledGroup(!isSet.boolValue);
            EditorGUI.PropertyField(new Rect(rest.x + BoxWidth, rest.y, rest.width - BoxWidth, rest.height), value,
                GUIContent.none);
            EditorGUI.EndDisabledGroup();
            EditorGUI.indentLevel = indent;
            EditorGUI.EndProperty();
        }
    }
}
