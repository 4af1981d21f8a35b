using System;
using System.Linq;
using UnityEngine;
using UnityEngine.UI;
using Woundwork.Unity;

/// <summary>Builds the views that need several objects, and reads them back as text.</summary>
internal abstract class Hud : Play
{
    private readonly StatusVisuals visuals = new StatusVisuals();

    protected Hud()
    {
        foreach (string status in new[] { "poison", "bleed", "ward" })
        {
            visuals.Statuses.Add(new StatusVisual { status = status, icon = new Sprite { name = status } });
        }
        visuals.Statuses[1].effect = Prefab("Blood");
        visuals.Statuses.Add(new StatusVisual { status = "chill", effect = Prefab("Ice") });
    }

    protected static HealthBar Bar(Combatant owner)
    {
        GameObject bar = Empty("Bar", owner);
        Transform health = Empty("Health", bar.transform).transform, shield = Empty("Shield", bar.transform).transform;
        return Add<HealthBar>(bar, ("healthFill", health), ("shieldFill", shield), ("label", bar.AddComponent<Text>()));
    }

    /// <summary>Its label, and the percentages that its two fills span.</summary>
    protected static string Read(HealthBar bar)
    {
        var fills = bar.transform.children.OfType<RectTransform>().Where(it => it.name != "Label")
            .Select(fill => $"{Math.Round(100 * fill.anchorMin.x)}-{Math.Round(100 * fill.anchorMax.x)}");
        return $"{bar.GetComponentInChildren<Text>().text} {string.Join(" ", fills)}";
    }

    /// <summary>For each icon: its sprite, its countdown in percent, its stacks and its seconds.</summary>
    protected static string Read(StatusIcons row) =>
        string.Join(", ", row.transform.children.Where(it => it.gameObject.IsLive).Select(icon =>
    {
        Image[] images = icon.GetComponents<Image>();
        Text[] texts = icon.GetComponents<Text>();
        return $"{images[0].sprite.name} {Math.Round(100 * images[1].fillAmount)}% x{texts[0].text} {texts[1].text}s";
    }));

    protected StatusIcons Icons(Combatant owner)
    {
        GameObject it = Prefab("Icon");
        StatusIcon icon = Add<StatusIcon>(it, ("icon", it.AddComponent<Image>()),
            ("countdown", it.AddComponent<Image>()),
            ("stacks", it.AddComponent<Text>()), ("seconds", it.AddComponent<Text>()));
        return Add<StatusIcons>(Empty("Icons", owner), ("visuals", visuals), ("iconPrefab", icon));
    }

    protected StatusEffects Effects(Combatant owner) =>
        Add<StatusEffects>(Empty("Effects", owner), ("visuals", visuals));
}
