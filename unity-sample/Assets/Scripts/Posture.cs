using UnityEngine;
using Woundwork.Unity;

namespace Arena
{
    /// <summary>
    /// Stands in for animation: a body leans back while it cannot act, and lies flat when it is dead.
    /// </summary>
    public sealed class Posture : CombatantView
    {
        [Tooltip("Switched off in death, so that others can walk over the body.")]
        [SerializeField] private Collider shape;

        protected override bool Refresh(Combatant shown)
        {
            transform.localRotation = Quaternion.AngleAxis(!shown.IsAlive ? -90 : shown.CanAct() ? 0 : -25,
                Vector3.right);
            shape.enabled = shown.IsAlive;
            return false;
        }

        protected override void Clear() { }
    }
}
