using System;
using Woundwork.Interop;

namespace Woundwork
{
    /// <summary>What one <see cref="World.Drain"/> took, in order. After the next, reading it throws.</summary>
    public readonly struct NotificationList
    {
        private readonly WwWorld world;
        private readonly WwEvent[] events;
        private readonly Ticket ticket;

        internal NotificationList(WwWorld world, WwEvent[] events, int count, Ticket ticket)
        {
            (this.world, this.events, this.ticket) = (world, events, ticket);
            Count = count;
        }

        public int Count { get; }

        public Notification this[int index]
        {
            get
            {
                ticket.Check();
                return new Notification(world, events.AsSpan(0, Count)[index], ticket);
            }
        }

        public Enumerator GetEnumerator() => new Enumerator(this);

        public struct Enumerator
        {
            private readonly NotificationList list;
            private int next;

            internal Enumerator(NotificationList list) : this() => this.list = list;

            public Notification Current => list[next - 1];

            public bool MoveNext() => next++ < list.Count;
        }
    }

    /// <summary>One drained notification. Read the property for its <see cref="Kind"/>; the others throw.</summary>
    public readonly unsafe struct Notification
    {
        private readonly WwWorld world;
        private readonly WwEvent raw;
        private readonly Ticket ticket;

        internal Notification(WwWorld world, WwEvent raw, Ticket ticket) =>
            (this.world, this.raw, this.ticket) = (world, raw, ticket);

        public NotificationKinds Kind => (NotificationKinds)raw.kind;

        public DamageResolution DamageResolution =>
            new DamageResolution(world, As(NotificationKinds.DamageResolution), ticket);

        public EntityHealed EntityHealed => new EntityHealed(world, As(NotificationKinds.EntityHealed));
        public StatusChanged StatusChanged => new StatusChanged(world, As(NotificationKinds.StatusChanged));
        public HealthChanged HealthChanged => new HealthChanged(world, As(NotificationKinds.HealthChanged));
        public StatChanged StatChanged => new StatChanged(world, As(NotificationKinds.StatChanged));
        public Died Died => new Died(world, As(NotificationKinds.Died), ticket);
        public Revived Revived => new Revived(world, As(NotificationKinds.Revived));

        private void* As(NotificationKinds kind)
        {
            ticket.Check();
            if (Kind != kind) throw new InvalidOperationException($"The notification is {Kind}, not {kind}.");

            // Every member of the union is a pointer.
            return raw.data.damage_resolution;
        }
    }
}
