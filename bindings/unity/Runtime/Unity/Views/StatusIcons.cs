using System;
using System.Collections.Generic;
using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>
    /// An icon for each status, oldest first, as children of this object. Add a layout group to place them.
    /// </summary>
    [AddComponentMenu("Woundwork/Status Icons")]
    public sealed class StatusIcons : CombatantView
    {
        [SerializeField] private StatusVisuals visuals;
        [SerializeField] private StatusIcon iconPrefab;

        private readonly List<StatusId> seen = new List<StatusId>();
        private StatusList statuses;

        // Not readonly, so that a domain reload keeps it along with the objects.
        private List<StatusIcon> icons = new List<StatusIcon>();

        protected override bool Refresh(Combatant shown)
        {
            if (visuals == null || iconPrefab == null)
            {
                CombatWorld.Report($"the Status Icons of \"{name}\" need their Visuals and an Icon Prefab.", this);
                return false;
            }
            Span<StatusSummary> instances = statuses.Of(shown.Entity);
            int used = 0;
            bool isCounting = false;
            seen.Clear();
            for (int i = 0; i < instances.Length; i++)
            {
                StatusId status = instances[i].Status;
                if (seen.Contains(status)) continue;
                seen.Add(status);
                StatusVisual visual = visuals.Find(shown.World, status);
                if (visual == null || visual.icon == null) continue;
                StatusSummary longest = Longest(instances.Slice(i));
                Icon(used++).Show(visual, shown.Entity.GetStacks(status), longest);
                isCounting |= !double.IsInfinity(longest.Remaining);
            }
            HideFrom(used);
            return isCounting;
        }

        protected override void Clear() => HideFrom(0);

        /// <summary>Among the instances of the first one's status.</summary>
        private static StatusSummary Longest(Span<StatusSummary> instances)
        {
            StatusSummary longest = instances[0];
            foreach (ref readonly StatusSummary other in instances)
            {
                if (other.Status == longest.Status && other.Remaining > longest.Remaining) longest = other;
            }
            return longest;
        }

        private StatusIcon Icon(int place)
        {
            if (place == icons.Count) icons.Add(null);
            if (icons[place] == null) icons[place] = Instantiate(iconPrefab, transform);
            icons[place].gameObject.SetActive(true);
            return icons[place];
        }

        private void HideFrom(int place)
        {
            for (int i = place; i < icons.Count; i++)
            {
                if (icons[i] != null) icons[i].gameObject.SetActive(false);
            }
        }
    }
}
