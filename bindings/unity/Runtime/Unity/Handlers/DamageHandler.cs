using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>
    /// One link in a chain that responds to hits: an asset, listed on a Combatant or in the Combat Settings. One that
    /// throws is logged, and the chain goes on. To change a hit, use a hook.
    /// </summary>
    public abstract class DamageHandler : ScriptableObject
    {
        /// <summary>Gets every hit, on replicas too, including ticks and those that were prevented.</summary>
        public abstract void Handle(in HitEvent hit);
    }
}
