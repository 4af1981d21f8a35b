using Woundwork.Interop;

namespace Woundwork
{
    /// <summary>One modifier of a set: see <see cref="Entity.SetModifiers"/>.</summary>
    public readonly struct Modifier
    {
        public Modifier(StatId stat, ModifierOp op, Number value, string group = null, FormulaId when = default) =>
            (Stat, Op, Value, Group, When) = (stat, op, value.Value, Utf8.WithoutNul(group), when);

        public StatId Stat { get; }
        public ModifierOp Op { get; }
        public double Value { get; }

        /// <summary>Of a stat's modifiers in one group, only the strongest counts. Null for none.</summary>
        public string Group { get; }

        /// <summary>If given, the modifier counts only for hits for which this formula is true.</summary>
        public FormulaId When { get; }
    }

    /// <summary>One modifier on a stat, as a character sheet shows it.</summary>
    public struct Contribution
    {
#pragma warning disable CS0649 // The library writes it, so it comes first.
        private readonly WwContribution raw;
#pragma warning restore CS0649
        internal WwWorld world;

        public readonly ModifierOp Op => (ModifierOp)raw.op;

        /// <summary>After potency and stacks.</summary>
        public readonly double Value => raw.value;

        /// <summary>False if it is conditional, outranked in its group, or displaced by an override.</summary>
        public readonly bool Counts => raw.counts != 0;

        /// <summary>Whether it has a condition, and so can count only during a hit.</summary>
        public readonly bool IsConditional => raw.conditional != 0;

        /// <summary>The status that it comes from; none if it comes from a set.</summary>
        public readonly StatusId Status => raw.status;

        public readonly StatusInstance Instance => new StatusInstance(world, raw.instance);

        /// <summary>The key of the set that it comes from, if it does.</summary>
        public readonly ulong Key => raw.key;
    }
}
