using System;
using Woundwork.Interop;

namespace Woundwork
{
    /// <summary>A request for a new entity. Its values override the archetype's, and its tags add to them.</summary>
    public unsafe ref struct SpawnRequest
    {
        /// <summary>None for the defaults.</summary>
        public ArchetypeId Archetype { get; set; }

        /// <summary>The host's id for the entity. Notifications carry it.</summary>
        public ulong UserId { get; set; }

        /// <summary>0 means none.</summary>
        public uint? Team { get; set; }

        public Number? Health { get; set; }
        public Number? Stamina { get; set; }
        public Number? Poise { get; set; }

        /// <summary>How many fatal hits it survives.</summary>
        public uint? LastStandCharges { get; set; }

        /// <summary>The stats whose bases to set.</summary>
        public ReadOnlySpan<StatId> Stats { get; set; }

        /// <summary>Their bases, in the same order.</summary>
        public ReadOnlySpan<double> Bases { get; set; }

        public ReadOnlySpan<TagId> Tags { get; set; }

        /// <summary>Tags of hits and statuses that it is immune to.</summary>
        public ReadOnlySpan<TagId> Immune { get; set; }

        /// <summary>All but the pointers, which the caller pins.</summary>
        internal readonly WwSpawn Numbers()
        {
            if (Stats.Length != Bases.Length) throw new ArgumentException("A spawn needs one base for each stat.");
            var raw = new WwSpawn { size = (uint)sizeof(WwSpawn), archetype = Archetype, user_id = UserId };
            raw.team = Given.Set(ref raw.given, Native.WW_SPAWN_TEAM, Team);
            raw.health = Given.SetNumber(ref raw.given, Native.WW_SPAWN_HEALTH, Health);
            raw.stamina = Given.SetNumber(ref raw.given, Native.WW_SPAWN_STAMINA, Stamina);
            raw.poise = Given.SetNumber(ref raw.given, Native.WW_SPAWN_POISE, Poise);
            raw.last_stand_charges = Given.Set(ref raw.given, Native.WW_SPAWN_LAST_STAND_CHARGES, LastStandCharges);
            raw.stat_count = (uint)Stats.Length;
            raw.tag_count = (uint)Tags.Length;
            raw.immune_count = (uint)Immune.Length;
            return raw;
        }
    }
}
