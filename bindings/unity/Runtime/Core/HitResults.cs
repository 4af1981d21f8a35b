using Woundwork.Interop;

namespace Woundwork
{
    /// <summary>The result of a hit.</summary>
    public readonly unsafe struct HitResult
    {
        private readonly WwHitResult raw;

        private HitResult(WwHitResult raw) => this.raw = raw;

        /// <summary>The amount before the first step, with the hit's scale.</summary>
        public double Initial => raw.initial;

        /// <summary>What left the pipeline; 0 if the hit was prevented.</summary>
        public double Amount => raw.amount;

        /// <summary>The health that it took.</summary>
        public double Dealt => raw.dealt;

        /// <summary>The rest of the amount.</summary>
        public double Overkill => raw.overkill;

        /// <summary>What shields soaked, which is not in the amount.</summary>
        public double Absorbed => raw.absorbed;

        public HitFlags Flags => (HitFlags)raw.flags;
        public Prevented Prevented => (Prevented)raw.prevented;
        public Reaction Reaction => (Reaction)raw.reaction;

        internal static HitResult Blank => new HitResult(new WwHitResult { size = (uint)sizeof(WwHitResult) });
    }

    /// <summary>The amount before and after one step of the pipeline.</summary>
    public readonly struct TraceStep
    {
#pragma warning disable CS0649 // The library writes it.
        private readonly WwTraceStep raw;
#pragma warning restore CS0649

        public StepId Step => raw.step;

        /// <summary>False if it was skipped, or does not run on an amount of 0.</summary>
        public bool Ran => raw.ran != 0;

        public double Before => raw.before;

        /// <summary>0 if it prevented the hit.</summary>
        public double After => raw.after;
    }

    /// <summary>What a hit would do, over all that its rolls can give. A prevented hit counts as 0.</summary>
    public readonly struct DamagePreview
    {
        private readonly WwPreview raw;

        internal DamagePreview(WwPreview raw) => this.raw = raw;

        /// <summary>The health that it would take with the worst rolls.</summary>
        public double LeastDealt => raw.least_dealt;

        public double MostDealt => raw.most_dealt;
        public double AverageDealt => raw.average_dealt;

        /// <summary>What would leave the pipeline with the worst rolls, overkill included.</summary>
        public double LeastAmount => raw.least_amount;

        public double MostAmount => raw.most_amount;
        public double AverageAmount => raw.average_amount;

        /// <summary>From 0 to 1.</summary>
        public double KillChance => raw.kill_chance;

        /// <summary>Whether a formula has a `roll`. Otherwise all is exact.</summary>
        public bool IsEstimate => raw.is_estimate != 0;
    }

    /// <summary>A hit that an entity took. Its other properties are as in <see cref="DamageResolution"/>.</summary>
    public struct RecentHit
    {
#pragma warning disable CS0649 // The library writes it, so it comes first.
        private readonly WwRecentHit raw;
#pragma warning restore CS0649
        internal WwWorld world;

        /// <summary>1 for the first hit that the entity took, and one more for each after it.</summary>
        public readonly ulong Sequence => raw.sequence;

        public readonly double Time => raw.time;
        public readonly Entity Source => new Entity(world, raw.source);
        public readonly ulong SourceUserId => raw.source_user_id;
        public readonly ulong Credit => raw.credit;
        public readonly ulong Causer => raw.causer;
        public readonly HitId Preset => raw.preset;
        public readonly DamageTypeId DamageType => raw.damage_type;
        public readonly StatusId Status => raw.status;
        public readonly double Angle => raw.angle;
        public readonly double Initial => raw.initial;
        public readonly double Amount => raw.amount;
        public readonly double Dealt => raw.dealt;
        public readonly double Overkill => raw.overkill;
        public readonly double Absorbed => raw.absorbed;
        public readonly HitFlags Flags => (HitFlags)raw.flags;
        public readonly Reaction Reaction => (Reaction)raw.reaction;
    }
}
