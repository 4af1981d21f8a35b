using System.Collections.Generic;
using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>
    /// Attaches each status's effect to this object while the status lasts, and keeps it for the next time.
    /// </summary>
    [AddComponentMenu("Woundwork/Status Effects")]
    public sealed class StatusEffects : CombatantView
    {
        [SerializeField] private StatusVisuals visuals;

        private readonly List<GameObject> wanted = new List<GameObject>();
        private StatusList statuses;

        // In step with each other. They are not readonly, so that a domain reload keeps them along with the objects.
        private List<GameObject> prefabs = new List<GameObject>(), attached = new List<GameObject>();

        protected override bool Refresh(Combatant shown)
        {
            wanted.Clear();
            if (visuals == null) CombatWorld.Report($"the Status Effects of \"{name}\" need their Visuals.", this);
            foreach (ref readonly StatusSummary instance in statuses.Of(shown.Entity))
            {
                GameObject effect = visuals != null ? visuals.Find(shown.World, instance.Status)?.effect : null;
                if (effect == null) continue;
                wanted.Add(effect);
                if (prefabs.Contains(effect)) continue;
                prefabs.Add(effect);
                attached.Add(null);
            }
            Attach();
            return false;
        }

        protected override void Clear()
        {
            wanted.Clear();
            Attach();
        }

        private void Attach()
        {
            for (int i = 0; i < prefabs.Count; i++)
            {
                bool isWanted = wanted.Contains(prefabs[i]);
                if (isWanted && attached[i] == null) attached[i] = Instantiate(prefabs[i], transform);
                if (attached[i] != null) attached[i].SetActive(isWanted);
            }
        }
    }
}
