using UnityEngine;
using Woundwork.Unity;

namespace Arena
{
    /// <summary>Waits until it sees the player or is hit, and then chases and swings.</summary>
    public sealed class Enemy : Fighter, IAlertListener
    {
        [SerializeField] private Combatant player;
        [SerializeField] private float sight = 5;
        [SerializeField] private float reach = 1.6f;

        private Combatant target;

        public void OnAlert(Combatant attacker, float strength) => target = attacker;

        public override void Place(Vector3 position)
        {
            base.Place(position);
            target = null;
        }

        protected override void FixedUpdate()
        {
            base.FixedUpdate();
            if ((player.transform.position - transform.position).sqrMagnitude < sight * sight) target = player;
            if (target == null || !target.IsAlive || IsSwinging) return;

            Vector3 offset = target.transform.position - transform.position;
            bool isInReach = offset.sqrMagnitude < reach * reach;
            Move(isInReach ? Vector3.zero : offset, offset);
            if (isInReach && Mathf.Abs(Combatant.AngleTo(target.transform.position)) < 20) Swing();
        }
    }
}
