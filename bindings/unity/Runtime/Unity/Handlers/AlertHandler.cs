using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>A component beside a <see cref="Combatant"/> that wants to know who attacks it.</summary>
    public interface IAlertListener
    {
        /// <param name="attacker">Never null.</param>
        /// <param name="strength">As <see cref="HitEvent.Strength"/>; 0 for a hit that was prevented.</param>
        void OnAlert(Combatant attacker, float strength);
    }

    /// <summary>
    /// Tells the target's AI who hit it, and how hard. AI runs on the authority, so replicas are not told.
    /// </summary>
    [CreateAssetMenu(menuName = "Woundwork/Damage Handlers/Alert")]
    public sealed class AlertHandler : DamageHandler
    {
        [Tooltip("Whether a status's ticks alert too.")]
        [SerializeField] private bool includesTicks = true;

        public override void Handle(in HitEvent hit)
        {
            if (hit.Source == null || hit.Source == hit.Target || hit.Target.IsReplica || !hit.Target.IsAlive) return;
            if (hit.Details.Prevented == Prevented.Cancelled || (hit.IsPeriodic && !includesTicks)) return;
            Recipients<IAlertListener>.Call(hit.Target,
                (listener, it) => listener.OnAlert(it.Source, it.Strength), hit);
        }
    }
}
