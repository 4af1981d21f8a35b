using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Woundwork.Unity.Editor
{
    /// <summary>
    /// A drop-down of the rules' names. One that they lack is marked, and kept until another is chosen.
    /// </summary>
    [CustomPropertyDrawer(typeof(RuleNameAttribute))]
    internal sealed class RuleNameDrawer : PropertyDrawer
    {
        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            bool isText = property.propertyType == SerializedPropertyType.String;
            string[] names = isText ? RuleNames.Of(((RuleNameAttribute)attribute).Kind) : null;
            if (names == null)
            {
                EditorGUI.PropertyField(position, property, label);
                return;
            }

            var values = names.Prepend("").ToList();
            var texts = names.Prepend("(none)").ToList();
            string current = property.stringValue ?? "";
            int index = values.FindIndex(name => name.Equals(current, StringComparison.OrdinalIgnoreCase));
            if (index < 0)
            {
                index = values.Count;
                values.Add(current);
                texts.Add($"{current} (not in the rules)");
            }

            label = EditorGUI.BeginProperty(position, label, property);
            EditorGUI.BeginChangeCheck();
            index = EditorGUI.Popup(position, label, index, texts.Select(text => new GUIContent(text)).ToArray());
            if (EditorGUI.EndChangeCheck()) property.stringValue = values[index];
            EditorGUI.EndProperty();
        }
    }
}
