using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>
    /// Plays hit, stagger and death reactions through an Animator. An empty parameter name is left out.
    /// </summary>
    [AddComponentMenu("Woundwork/Reaction Animator")]
    public sealed class ReactionAnimator : CombatantView
    {
        [Tooltip("With none, the one on this object or below it.")]
        [SerializeField] private Animator animator;

        [Tooltip("A flinch. A status's ticks do not set it.")]
        [SerializeField] private string hitTrigger = "Hit";

        [Tooltip("In place of the flinch, for a hit that is blocked.")]
        [SerializeField] private string blockTrigger = "";

        [SerializeField] private string staggerTrigger = "Stagger";

        [Tooltip("A bool and not a trigger, so that it is right after a revival, a load or a late join.")]
        [SerializeField] private string deadBool = "Dead";

        [Tooltip("A float that is set before each reaction: degrees to the attacker, with 90 to the right.")]
        [SerializeField] private string angleFloat = "";

        protected override void OnEnable()
        {
            if (animator == null) animator = GetComponentInChildren<Animator>();
            base.OnEnable();
        }

        // An Animator forgets its parameters while its object is inactive, and may be enabled after this is.
        private void Start() => Show();

        protected override bool Refresh(Combatant shown)
        {
            if (animator == null || string.IsNullOrEmpty(deadBool)) return false;
            if (animator.isActiveAndEnabled) animator.SetBool(deadBool, !shown.IsAlive);
            return false;
        }

        protected override void Clear() { }

        protected override void OnDamaged(in HitEvent hit)
        {
            Reaction reaction = hit.Details.Reaction;
            if (animator == null || (hit.IsPeriodic && reaction == Reaction.Hit)) return;
            if (!string.IsNullOrEmpty(angleFloat)) animator.SetFloat(angleFloat, (float)hit.Details.Angle);
            string trigger = reaction switch
            {
                Reaction.Hit => hit.IsBlocked && !string.IsNullOrEmpty(blockTrigger) ? blockTrigger : hitTrigger,
                Reaction.Stagger => staggerTrigger,
                _ => null,
            };
            if (!string.IsNullOrEmpty(trigger)) animator.SetTrigger(trigger);
        }
    }
}
