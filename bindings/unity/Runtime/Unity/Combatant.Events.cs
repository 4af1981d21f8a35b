using System;
using System.Collections.Generic;
using UnityEngine;

namespace Woundwork.Unity
{
    // Listeners stay across despawns. One that throws is logged, and the others still run.
    public sealed partial class Combatant
    {
        internal Listeners<CombatantView> Views;

        private readonly List<TagId> blocked = new List<TagId>();

        private Listeners<Action<HitEvent>> damaged, hitPrevented, staggered;
        private Listeners<Action<HealEvent>> healed;
        private Listeners<Action<StatusEvent>> statusChanged;
        private Listeners<Action<ActionGateEvent>> actionGateChanged;
        private Listeners<Action<HealthChanged>> healthChanged;
        private Listeners<Action<StatChanged>> statChanged;
        private Listeners<Action<DeathEvent>> died;
        private Listeners<Action<Combatant>> revived, spawned, despawned;

        /// <summary>It took a hit that was not prevented, even one of 0. The damage handlers have run.</summary>
        public event Action<HitEvent> Damaged { add => damaged.Add(value); remove => damaged.Remove(value); }

        /// <summary>A hit on it was prevented, as by evasion or immunity.</summary>
        public event Action<HitEvent> HitPrevented
        {
            add => hitPrevented.Add(value);
            remove => hitPrevented.Remove(value);
        }

        /// <summary>A hit broke its poise. It comes after <see cref="Damaged"/>.</summary>
        public event Action<HitEvent> Staggered { add => staggered.Add(value); remove => staggered.Remove(value); }

        public event Action<HealEvent> Healed { add => healed.Add(value); remove => healed.Remove(value); }

        public event Action<StatusEvent> StatusChanged
        {
            add => statusChanged.Add(value);
            remove => statusChanged.Remove(value);
        }

        /// <summary><see cref="CanAct"/> has changed for "action" or a tag below it; once for each such tag.</summary>
        public event Action<ActionGateEvent> ActionGateChanged
        {
            add => actionGateChanged.Add(value);
            remove => actionGateChanged.Remove(value);
        }

        /// <summary>Its health moved, for any reason.</summary>
        public event Action<HealthChanged> HealthChanged
        {
            add => healthChanged.Add(value);
            remove => healthChanged.Remove(value);
        }

        public event Action<StatChanged> StatChanged
        {
            add => statChanged.Add(value);
            remove => statChanged.Remove(value);
        }

        public event Action<DeathEvent> Died { add => died.Add(value); remove => died.Remove(value); }

        public event Action<Combatant> Revived { add => revived.Add(value); remove => revived.Remove(value); }

        public event Action<Combatant> Spawned { add => spawned.Add(value); remove => spawned.Remove(value); }

        public event Action<Combatant> Despawned { add => despawned.Add(value); remove => despawned.Remove(value); }

        /// <summary>The UnityEvents that the Inspector shows. Each comes just after the C# event of its name.</summary>
        public CombatantEvents Events => events;

        internal void OnHit(in DamageResolution resolution)
        {
            Combatant source = world.Known(resolution.SourceUserId);
            var hit = new HitEvent(this, source, Causer.Find(resolution.Causer, source), resolution);
            RunChain(world.Handlers, hit);
            RunChain(handlers, hit);
            if (hit.IsPrevented)
            {
                hitPrevented.Raise(hit);
                return;
            }
            Views.Call((view, it) => view.ShowHit(it), hit);

            // Only a shield moves with no notification of its own.
            if (resolution.Absorbed > 0) RefreshViews();
            damaged.Raise(hit, events.Damaged);
            if (resolution.Reaction == Reaction.Stagger) staggered.Raise(hit, events.Staggered);
        }

        internal void OnHealed(in EntityHealed heal) =>
            healed.Raise(new HealEvent(this, world.Known(heal.SourceUserId), heal), events.Healed);

        internal void OnStatusChanged(in StatusChanged change)
        {
            string status = world.IsUsable ? world.Core.NameOf(change.Status) : null;
            var it = new StatusEvent(this, world.Known(change.SourceUserId), status, change);
            statusChanged.Raise(it, events.StatusChanged);
            Refresh();
        }

        internal void OnHealthChanged(in HealthChanged change)
        {
            RefreshViews();
            healthChanged.Raise(change);
        }

        internal void OnStatChanged(in StatChanged change)
        {
            RefreshViews();
            statChanged.Raise(change);
        }

        internal void OnDied(in Died death)
        {
            Refresh();
            died.Raise(new DeathEvent(this, world.Known(death.Credit), death), events.Died);
        }

        internal void OnRevived()
        {
            Refresh();
            revived.Raise(this, events.Revived);
        }

        private void RefreshViews() => Views.Call((view, _) => view.Show(), 0);

        /// <summary>Brings views and action gates in line with the entity as it is now.</summary>
        private void Refresh()
        {
            RefreshViews();
            for (int i = 0; IsSpawned && i < world.Actions.Length; i++)
            {
                TagId action = world.Actions[i];
                bool isOpen = entity.CanAct(action);
                if (isOpen != blocked.Contains(action)) continue;
                if (isOpen) blocked.Remove(action);
                else blocked.Add(action);
                actionGateChanged.Raise(new ActionGateEvent(this, world.Core.NameOf(action), isOpen),
                    events.ActionGateChanged);
            }
        }

        private static void RunChain(List<DamageHandler> chain, in HitEvent hit)
        {
            for (int i = 0; i < chain.Count; i++)
            {
                DamageHandler handler = chain[i];
                try
                {
                    if (handler != null) handler.Handle(hit);
                }
                catch (Exception exception)
                {
                    Debug.LogException(exception, handler);
                }
            }
        }
    }
}
