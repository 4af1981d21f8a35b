using System;
using System.Collections.Generic;
using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>How one status looks.</summary>
    [Serializable]
    public sealed class StatusVisual
    {
        [RuleName(NameKind.Status)] public string status = "";

        [Tooltip("With none, it is left out of the status icons.")]
        public Sprite icon;

        [Tooltip("Of the icon. Fully transparent counts as white.")]
        public Color tint = Color.white;

        [Tooltip("A prefab that is attached while the status lasts.")]
        public GameObject effect;
    }

    /// <summary>Maps each status to its icon and its effect.</summary>
    [CreateAssetMenu(menuName = "Woundwork/Status Visuals")]
    public sealed class StatusVisuals : ScriptableObject
    {
        [SerializeField] private List<StatusVisual> statuses = new List<StatusVisual>();

        public List<StatusVisual> Statuses => statuses;

        /// <summary>The first entry for a status, or null.</summary>
        public StatusVisual Find(CombatWorld world, StatusId status)
        {
            foreach (StatusVisual visual in statuses)
            {
                if (world.Id<StatusId>(visual.status, this) == status) return visual;
            }
            return null;
        }
    }
}
