using UnityEngine;
using Woundwork.Unity;

namespace Arena
{
    /// <summary>A view of the game's own. Stamina raises no events, so it asks to be refreshed each frame.</summary>
    public sealed class StaminaBar : CombatantView
    {
        [SerializeField] private RectTransform fill;

        protected override bool Refresh(Combatant shown)
        {
            fill.anchorMax = new Vector2(shown.Stamina / Mathf.Max(1, shown.GetStat("max_stamina")), 1);
            return true;
        }

        protected override void Clear() { }
    }
}
