// Each is a copy that may be kept, but for its lists. An entity may have been despawned since the notification was
// raised, so each comes with its user id. Times are seconds on the world's clock.
//
// The small, frequent ones are copied field by field. The library has just written those fields one at a time, and a
// wider read of them stalls the processor.
using System.Runtime.CompilerServices;
using Woundwork.Interop;

namespace Woundwork
{
    /// <summary>A report of what has happened to an entity.</summary>
    public interface INotification
    {
        double Time { get; }
        Entity Target { get; }
        ulong TargetUserId { get; }
    }

    /// <summary>A hit, prevented or not.</summary>
    public readonly unsafe struct DamageResolution : INotification
    {
        private readonly WwDamageResolution raw;
        private readonly WwWorld world;
        private readonly Ticket ticket;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal DamageResolution(WwWorld world, void* data, Ticket ticket)
        {
            raw = *(WwDamageResolution*)data;
            this.world.id = world.id;
            this.ticket = ticket;
        }

        public double Time => raw.time;
        public Entity Target => new Entity(world, raw.target);
        public ulong TargetUserId => raw.target_user_id;
        public Entity Source => new Entity(world, raw.source);
        public ulong SourceUserId => raw.source_user_id;

        /// <summary>The host's id for whoever gets the kill; 0 if none.</summary>
        public ulong Credit => raw.credit;

        /// <summary>The host's id for the weapon or projectile; 0 if none.</summary>
        public ulong Causer => raw.causer;

        public HitId Preset => raw.preset;

        /// <summary>With several parts, that of the largest before any trigger or step.</summary>
        public DamageTypeId DamageType => raw.damage_type;

        /// <summary>The status whose tick it is.</summary>
        public StatusId Status => raw.status;

        /// <summary>Degrees from the target's facing to the attacker, from -180 to 180.</summary>
        public double Angle => raw.angle;

        /// <inheritdoc cref="HitResult.Initial"/>
        public double Initial => raw.initial;

        /// <inheritdoc cref="HitResult.Amount"/>
        public double Amount => raw.amount;

        /// <inheritdoc cref="HitResult.Dealt"/>
        public double Dealt => raw.dealt;

        /// <inheritdoc cref="HitResult.Overkill"/>
        public double Overkill => raw.overkill;

        /// <inheritdoc cref="HitResult.Absorbed"/>
        public double Absorbed => raw.absorbed;

        public HitFlags Flags => (HitFlags)raw.flags;
        public Prevented Prevented => (Prevented)raw.prevented;
        public Reaction Reaction => (Reaction)raw.reaction;

        /// <summary>The request's, the preset's and the damage types', each once.</summary>
        public BorrowedList<TagId> Tags => new BorrowedList<TagId>(raw.tags, raw.tag_count, ticket);

        /// <summary>Each type, with the amount of it that left the pipeline. A prevented hit has none.</summary>
        public BorrowedList<Part> Parts => new BorrowedList<Part>(raw.parts, (uint)raw.part_count, ticket);

        /// <summary>Empty unless the hit was traced: see <see cref="World.IsTracing"/>.</summary>
        public BorrowedList<TraceStep> Trace => new BorrowedList<TraceStep>(raw.trace, raw.trace_count, ticket);
    }

    /// <summary>A heal that landed, even if none of it fitted.</summary>
    public readonly unsafe struct EntityHealed : INotification
    {
        private readonly WwEntityHealed raw;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal EntityHealed(WwWorld world, void* data)
        {
            raw = *(WwEntityHealed*)data;
            this.world.id = world.id;
        }

        public double Time => raw.time;
        public Entity Target => new Entity(world, raw.target);
        public ulong TargetUserId => raw.target_user_id;
        public HealSourceId HealSource => raw.heal_source;
        public Entity Source => new Entity(world, raw.source);
        public ulong SourceUserId => raw.source_user_id;

        /// <inheritdoc cref="HealResult.Amount"/>
        public double Amount => raw.amount;

        /// <inheritdoc cref="HealResult.Healed"/>
        public double Healed => raw.healed;

        /// <inheritdoc cref="HealResult.Overheal"/>
        public double Overheal => raw.overheal;
    }

    /// <summary>A change to one status instance. Each that is added is later removed, exactly once.</summary>
    public readonly unsafe struct StatusChanged : INotification
    {
        private readonly WwEntity target, source;
        private readonly WwInstance instance;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal StatusChanged(WwWorld world, void* data)
        {
            var raw = (WwStatusChanged*)data;
            Time = raw->time;
            target.id = raw->target.id;
            TargetUserId = raw->target_user_id;
            Status = raw->status;
            instance.id = raw->instance.id;
            Change = (StatusChange)raw->change;
            Reason = (RemovalReason)raw->reason;
            source.id = raw->source.id;
            SourceUserId = raw->source_user_id;
            Credit = raw->credit;
            Remaining = StatusSummary.Seconds(raw->remaining);
            Duration = StatusSummary.Seconds(raw->duration);
            Stacks = raw->stacks;
            this.world.id = world.id;
        }

        public double Time { get; }
        public Entity Target => new Entity(world, target);
        public ulong TargetUserId { get; }
        public StatusId Status { get; }
        public StatusInstance Instance => new StatusInstance(world, instance);
        public StatusChange Change { get; }
        public RemovalReason Reason { get; }

        /// <inheritdoc cref="StatusSummary.Source"/>
        public Entity Source => new Entity(world, source);

        public ulong SourceUserId { get; }
        public ulong Credit { get; }

        /// <summary>Seconds or signals left: infinity if it is endless, and 0 once it has ended.</summary>
        public double Remaining { get; }

        /// <inheritdoc cref="StatusSummary.Duration"/>
        public double Duration { get; }

        /// <summary>0 once it has ended.</summary>
        public uint Stacks { get; }
    }

    /// <summary>Health moved, for any reason.</summary>
    public readonly unsafe struct HealthChanged : INotification
    {
        private readonly WwEntity target;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal HealthChanged(WwWorld world, void* data)
        {
            var raw = (WwHealthChanged*)data;
            Time = raw->time;
            target.id = raw->target.id;
            TargetUserId = raw->target_user_id;
            OldHealth = raw->old_health;
            NewHealth = raw->new_health;
            this.world.id = world.id;
        }

        public double Time { get; }
        public Entity Target => new Entity(world, target);
        public ulong TargetUserId { get; }
        public double OldHealth { get; }
        public double NewHealth { get; }
    }

    /// <summary>A stat's value moved.</summary>
    public readonly unsafe struct StatChanged : INotification
    {
        private readonly WwEntity target;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal StatChanged(WwWorld world, void* data)
        {
            var raw = (WwStatChanged*)data;
            Time = raw->time;
            target.id = raw->target.id;
            TargetUserId = raw->target_user_id;
            Stat = raw->stat;
            OldValue = raw->old_value;
            NewValue = raw->new_value;
            this.world.id = world.id;
        }

        public double Time { get; }
        public Entity Target => new Entity(world, target);
        public ulong TargetUserId { get; }
        public StatId Stat { get; }
        public double OldValue { get; }
        public double NewValue { get; }
    }

    /// <summary>An entity died. After <see cref="Entity.Kill"/>, it has only a target and a time.</summary>
    public readonly unsafe struct Died : INotification
    {
        private readonly WwDied raw;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Died(WwWorld world, void* data, Ticket ticket)
        {
            raw = *(WwDied*)data;
            this.world.id = world.id;
            Hit = raw.hit == null ? (DamageResolution?)null : new DamageResolution(world, raw.hit, ticket);
        }

        /// <summary>The hit that killed.</summary>
        public DamageResolution? Hit { get; }

        public double Time => raw.time;
        public Entity Target => new Entity(world, raw.target);
        public ulong TargetUserId => raw.target_user_id;
        public DamageTypeId DamageType => raw.damage_type;
        public Entity Source => new Entity(world, raw.source);
        public ulong SourceUserId => raw.source_user_id;

        /// <summary>The host's id for whoever gets the kill. It outlives the source.</summary>
        public ulong Credit => raw.credit;

        public ulong Causer => raw.causer;
    }

    /// <summary>An entity got a signal, from the game or from a trigger. It may be dead.</summary>
    public readonly unsafe struct Signal : INotification
    {
        private readonly WwSignal raw;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Signal(WwWorld world, void* data)
        {
            raw = *(WwSignal*)data;
            this.world.id = world.id;
        }

        /// <summary>Which signal it is.</summary>
        public SignalId Id => raw.signal;

        public double Time => raw.time;
        public Entity Target => new Entity(world, raw.target);
        public ulong TargetUserId => raw.target_user_id;
        public Entity Source => new Entity(world, raw.source);
        public ulong SourceUserId => raw.source_user_id;
        public double Amount => raw.amount;
    }

    /// <summary>A dead entity was brought back.</summary>
    public readonly unsafe struct Revived : INotification
    {
        private readonly WwRevived raw;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Revived(WwWorld world, void* data)
        {
            raw = *(WwRevived*)data;
            this.world.id = world.id;
        }

        public double Time => raw.time;
        public Entity Target => new Entity(world, raw.target);
        public ulong TargetUserId => raw.target_user_id;
    }

    /// <summary>Anything but its rate or a spawn moved a pool.</summary>
    public readonly unsafe struct PoolChanged : INotification
    {
        private readonly WwPoolChanged raw;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal PoolChanged(WwWorld world, void* data)
        {
            raw = *(WwPoolChanged*)data;
            this.world.id = world.id;
        }

        public double Time => raw.time;
        public Entity Target => new Entity(world, raw.target);
        public ulong TargetUserId => raw.target_user_id;
        public PoolId Pool => raw.pool;
        public double OldValue => raw.old_value;
        public double NewValue => raw.new_value;
    }

    /// <summary>A shield soaked some of a hit. It comes just after that hit's resolution.</summary>
    public readonly unsafe struct ShieldAbsorbed : INotification
    {
        private readonly WwShieldAbsorbed raw;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal ShieldAbsorbed(WwWorld world, void* data)
        {
            raw = *(WwShieldAbsorbed*)data;
            this.world.id = world.id;
        }

        public double Time => raw.time;
        public Entity Target => new Entity(world, raw.target);
        public ulong TargetUserId => raw.target_user_id;
        public StatusId Status => raw.status;

        /// <summary>The hit may have ended it.</summary>
        public StatusInstance Instance => new StatusInstance(world, raw.instance);

        /// <inheritdoc cref="StatusSummary.Source"/>
        public Entity Source => new Entity(world, raw.source);

        public ulong SourceUserId => raw.source_user_id;

        /// <summary>The host's id for whoever applied it last. It outlives the source.</summary>
        public ulong Credit => raw.credit;

        /// <summary>The damage, and not the points that the shield lost.</summary>
        public double Amount => raw.amount;
    }

    /// <summary>Its target used an ability. It comes after the price, and before the effects.</summary>
    public readonly unsafe struct AbilityUsed : INotification
    {
        private readonly WwAbilityUsed raw;
        private readonly WwWorld world;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal AbilityUsed(WwWorld world, void* data)
        {
            raw = *(WwAbilityUsed*)data;
            this.world.id = world.id;
        }

        public double Time => raw.time;
        public Entity Target => new Entity(world, raw.target);
        public ulong TargetUserId => raw.target_user_id;
        public AbilityId Ability => raw.ability;

        /// <summary>None if it was used on nobody.</summary>
        public Entity UsedOn => new Entity(world, raw.used_on);

        public ulong UsedOnUserId => raw.used_on_user_id;
    }
}
