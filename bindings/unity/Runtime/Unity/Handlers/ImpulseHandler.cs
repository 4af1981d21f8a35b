using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>
    /// Pushes the target's Rigidbody away from the attacker. Ticks do not push, and replicas are not pushed.
    /// </summary>
    [CreateAssetMenu(menuName = "Woundwork/Damage Handlers/Impulse")]
    public sealed class ImpulseHandler : DamageHandler
    {
        [Tooltip("Newton-seconds for each point of the hit's strength.")]
        [SerializeField] private float impulsePerPoint = 0.2f;

        [SerializeField] private float maxImpulse = 20;

        public override void Handle(in HitEvent hit)
        {
            if (hit.Strength <= 0 || hit.IsPeriodic || hit.Target == null || hit.Target.IsReplica) return;
            if (!hit.Target.TryGetComponent(out Rigidbody body) || body.isKinematic) return;
            body.AddForce(hit.Direction * Mathf.Min(hit.Strength * impulsePerPoint, maxImpulse), ForceMode.Impulse);
        }
    }
}
