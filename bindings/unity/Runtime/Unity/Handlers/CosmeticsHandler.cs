using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>A component beside a <see cref="Causer"/> that shows its hits.</summary>
    public interface IHitCosmetics
    {
        /// <summary>Gets each hit that the causer deals, prevented or not.</summary>
        void Play(in HitEvent hit);
    }

    /// <summary>Lets the weapon or projectile that caused a hit play its own cosmetics.</summary>
    [CreateAssetMenu(menuName = "Woundwork/Damage Handlers/Cosmetics")]
    public sealed class CosmeticsHandler : DamageHandler
    {
        public override void Handle(in HitEvent hit)
        {
            if (hit.Causer != null)
            {
                Recipients<IHitCosmetics>.Call(hit.Causer, (cosmetics, it) => cosmetics.Play(it), hit);
            }
        }
    }
}
