using Woundwork.Interop;

namespace Woundwork
{
    /// <summary>A request to heal.</summary>
    public readonly unsafe struct Heal
    {
        public Heal(Entity target, Number amount, Entity source = default, HealSourceId healSource = default) =>
            (Target, Amount, Source, HealSource) = (target, amount.Value, source, healSource);

        public Entity Target { get; }

        /// <summary>Before hooks and modifiers.</summary>
        public double Amount { get; }

        /// <summary>Who heals. Its healing_dealt counts.</summary>
        public Entity Source { get; }

        /// <summary>The kind of healing.</summary>
        public HealSourceId HealSource { get; }

        internal WwHeal For(WwWorld world) => new WwHeal
        {
            size = (uint)sizeof(WwHeal),
            target = world.Own(Target),
            source = world.Own(Source),
            amount = Amount,
            heal_source = HealSource,
        };
    }

    /// <summary>The result of a heal.</summary>
    public readonly struct HealResult
    {
        private readonly WwHealResult raw;

        internal HealResult(WwHealResult raw) => this.raw = raw;

        public HealOutcome Outcome => (HealOutcome)raw.outcome;

        /// <summary>After hooks, modifiers and rounding.</summary>
        public double Amount => raw.amount;

        /// <summary>The part that fitted.</summary>
        public double Healed => raw.healed;

        /// <summary>The rest.</summary>
        public double Overheal => raw.overheal;
    }
}
