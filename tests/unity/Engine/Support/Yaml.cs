using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

/// <summary>The part of YAML that Unity writes. A node is a string, a List of nodes, or a Dictionary of them.</summary>
internal sealed class Yaml
{
    private readonly List<string> lines;
    private int next;

    private Yaml(string text) => lines = text.Split('\n').Where(line => line.Trim().Length > 0).ToList();

    public static IEnumerable<(long Id, string Class, Dictionary<string, object> Fields)> Documents(string file)
    {
        string[] parts = Regex.Split(file.Replace("\r", ""), @"^--- !u!\d+ &(-?\d+)$", RegexOptions.Multiline);
        for (int i = 1; i < parts.Length; i += 2)
        {
            KeyValuePair<string, object> document = new Yaml(parts[i + 1]).Map(0).Single();
            yield return (long.Parse(parts[i]), document.Key, (Dictionary<string, object>)document.Value);
        }
    }

    /// <summary>A value on one line: text, or {a: 1, b: 2}, or [].</summary>
    public static object Inline(string text)
    {
        if (text == "[]") return new List<object>();
        if (!text.StartsWith("{")) return text;
        return text.Trim('{', '}').Split(", ", StringSplitOptions.RemoveEmptyEntries).Select(pair => pair.Split(": "))
            .ToDictionary(pair => pair[0], pair => (object)pair[1]);
    }

    private int Indent => next < lines.Count ? lines[next].TakeWhile(letter => letter == ' ').Count() : -1;

    private bool IsItem(int indent) => Indent == indent && lines[next][indent] == '-';

    private Dictionary<string, object> Map(int indent)
    {
        var map = new Dictionary<string, object>();
        while (Indent == indent && !IsItem(indent))
        {
            string[] pair = lines[next++].Split(':', 2);
            map.Add(pair[0].Trim(),
                IsItem(indent) ? Items(indent) : Indent > indent ? Map(Indent) : Inline(pair[1].Trim()));
        }
        return map;
    }

    private List<object> Items(int indent)
    {
        var items = new List<object>();
        while (IsItem(indent))
        {
            string rest = lines[next].Substring(indent + 2);
            bool isMap = Regex.IsMatch(rest, @"^\w+:");
            lines[isMap ? next : next++] = new string(' ', indent + 2) + rest;
            items.Add(isMap ? Map(indent + 2) : Inline(rest));
        }
        return items;
    }
}
