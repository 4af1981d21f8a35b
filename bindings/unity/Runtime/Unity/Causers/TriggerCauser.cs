using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>A causer that acts on the combatants in its trigger collider. It or they need a Rigidbody.</summary>
    public abstract class TriggerCauser : Causer
    {
        [Tooltip("The source of what it does. With none, the Combatant above it in the hierarchy, if there is one.")]
        [SerializeField] private Combatant owner;

        [Tooltip("One of the rules' hits.")]
        [RuleName(NameKind.Hit)]
        [SerializeField] private string hit = "";

        [Tooltip("In place of the hit's amount. Untick it to use the rules' own, or for a zone with only a status.")]
        [SerializeField] private Override<float> amount = new Override<float> { value = 10 };

        [SerializeField] private LayerMask layers = -1;

        [Tooltip("Whether a target's trigger colliders count as its body.")]
        [SerializeField] private bool touchesTriggers;

        /// <summary>
        /// The source of what it does, which it never touches. Set it on a projectile as it is fired.
        /// </summary>
        public Combatant Owner
        {
            // The field keeps a destroyed owner, who then still gets the credit.
            get => owner != null || (owner is object && owner.Id != 0) ? owner : GetComponentInParent<Combatant>();
            set => owner = value;
        }

        /// <summary>The name of the preset that it deals; empty for none.</summary>
        public string Hit { get => hit; set => hit = value; }

        /// <summary>In place of the preset's amount; null to leave that.</summary>
        public float? Amount
        {
            get => amount.isSet ? amount.value : (float?)null;
            set => (amount.isSet, amount.value) = (value.HasValue, value ?? amount.value);
        }

        /// <summary>
        /// Acts on a combatant as if it were in the trigger. Call it from 2D physics, or for the result of a cast.
        /// It leaves out the owner, the dead and replicas.
        /// </summary>
        public void Touch(Combatant target)
        {
            if (!isActiveAndEnabled || target == null || target.IsReplica || !target.IsAlive) return;
            if (!ReferenceEquals(target, Owner)) Affect(target);
        }

        private protected abstract void Affect(Combatant target);

        private protected HitResult Deal(Combatant target) =>
            target.TakeHit(hit, Owner, this, amount.isSet ? amount.value : (Number?)null);

        protected void OnTriggerEnter(Collider other) => OnTriggerStay(other);

        protected void OnTriggerStay(Collider other)
        {
            if (!enabled || (other.isTrigger && !touchesTriggers)) return;
            if ((layers.value & (1 << other.gameObject.layer)) != 0) Touch(other.GetComponentInParent<Combatant>());
        }

        /// <summary>As it is added in the editor, it gets what it needs to work at once.</summary>
        protected void Reset()
        {
            amount.isSet = true;
            if (!System.Array.Exists(GetComponents<Collider>(), shape => shape.isTrigger))
            {
                gameObject.AddComponent<SphereCollider>().isTrigger = true;
            }
            if (!TryGetComponent(out Rigidbody _)) gameObject.AddComponent<Rigidbody>().isKinematic = true;
        }
    }
}
