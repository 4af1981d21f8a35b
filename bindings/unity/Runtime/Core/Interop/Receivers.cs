using System;

namespace Woundwork.Interop
{
    /// <summary>Pairs each type of notification with its callback in a subscriber.</summary>
    internal static unsafe class Receivers
    {
        public static Subscription.Receiver Of(Delegate handler, WwWorld world, ref WwSubscriber subscriber)
        {
            switch (handler)
            {
                case Action<DamageResolution> onHit:
                    subscriber.on_damage_resolution = Callbacks.Event;
                    return (data, ticket) => onHit(new DamageResolution(world, data, ticket));
                case Action<EntityHealed> onHeal:
                    subscriber.on_entity_healed = Callbacks.Event;
                    return (data, _) => onHeal(new EntityHealed(world, data));
                case Action<StatusChanged> onStatus:
                    subscriber.on_status_changed = Callbacks.Event;
                    return (data, _) => onStatus(new StatusChanged(world, data));
                case Action<HealthChanged> onHealth:
                    subscriber.on_health_changed = Callbacks.Event;
                    return (data, _) => onHealth(new HealthChanged(world, data));
                case Action<StatChanged> onStat:
                    subscriber.on_stat_changed = Callbacks.Event;
                    return (data, _) => onStat(new StatChanged(world, data));
                case Action<Died> onDeath:
                    subscriber.on_died = Callbacks.Event;
                    return (data, ticket) => onDeath(new Died(world, data, ticket));
                case Action<Revived> onRevival:
                    subscriber.on_revived = Callbacks.Event;
                    return (data, _) => onRevival(new Revived(world, data));
                case null:
                    throw new ArgumentNullException(nameof(handler));
                default:
                    throw new ArgumentException("It handles none of Woundwork's notifications.", nameof(handler));
            }
        }
    }
}
