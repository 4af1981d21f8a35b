using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using StandIns;
using UnityEngine;
using Object = UnityEngine.Object;

/// <summary>Sets serialized fields from YAML nodes, as loading a scene or editing in the Inspector does.</summary>
internal sealed class Serialized
{
    private static readonly Dictionary<string, string> BuiltInNames = new Dictionary<string, string>
    {
        ["m_Enabled"] = "isEnabled",
        ["m_Name"] = "ownName",
    };

    private readonly Func<Dictionary<string, object>, Object> resolve;

    public Serialized(Func<Dictionary<string, object>, Object> resolve) => this.resolve = resolve;

    /// <summary>A script must have the field. The stand-ins for built-in types have only what the tests use.</summary>
    public void Set(object target, string key, object node)
    {
        string wanted = BuiltInNames.GetValueOrDefault(key, key);
        bool IsIt(FieldInfo field) => Cloner.IsBuiltIn(field.DeclaringType)
            ? Regex.Replace(field.Name, "<|>.*", "")
                .Equals(Regex.Replace(wanted, "^m_", ""), StringComparison.OrdinalIgnoreCase)
            : field.Name == wanted;
        FieldInfo found = Cloner.FieldsOf(target.GetType()).FirstOrDefault(IsIt);
        if (found != null) found.SetValue(target, Convert(node, found.FieldType, found.GetValue(target)));
        else Check.True(key.StartsWith("m_") || Cloner.IsBuiltIn(target.GetType()),
            $"a serialized field {key} in {target.GetType()}");
    }

    private object Convert(object node, Type type, object old)
    {
        if (node is string line && type != typeof(string)) node = Yaml.Inline(line);
        switch (node)
        {
            case string text when type == typeof(bool):
                return text == "1";
            case string text:
                return type.IsEnum
                    ? Enum.Parse(type, text) : System.Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
            case Dictionary<string, object> reference when typeof(Object).IsAssignableFrom(type):
                Object found = resolve(reference);
                Check.True(found is null || type.IsInstanceOfType(found), $"a {type}, but got {found}");
                return found;
            case Dictionary<string, object> fields:
                object value = old ?? Activator.CreateInstance(type);
                foreach (KeyValuePair<string, object> field in fields) Set(value, field.Key, field.Value);
                return value;
            case IEnumerable<object> items:
                Type itemType = type.GetElementType() ?? type.GetGenericArguments()[0];
                return Cloner.ListOf(type, items.Select(item => Convert(item, itemType, null)).ToArray());
            default:
                return node;
        }
    }
}
