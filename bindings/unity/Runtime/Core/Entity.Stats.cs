using System;
using System.Runtime.InteropServices;
using Woundwork.Interop;

namespace Woundwork
{
    public readonly unsafe partial struct Entity
    {
        /// <summary>A stat's value, with its modifiers and within its bounds.</summary>
        public double GetStat(StatId stat)
        {
            double value;
            return world.Read(Native.ww_entity_stat(world, handle, stat, &value), &value);
        }

        /// <summary>False if the entity is gone.</summary>
        public bool TryGetStat(StatId stat, out double value)
        {
            value = 0;
            fixed (double* output = &value)
            {
                return !IsNone && world.Try(Native.ww_entity_stat(world, handle, stat, output));
            }
        }

        /// <summary>What the host set, else the archetype's, else the default; for a formula, its result.</summary>
        public double GetBaseStat(StatId stat)
        {
            double value;
            return world.Read(Native.ww_entity_base_stat(world, handle, stat, &value), &value);
        }

        /// <summary>Sets a stat's base. Modifiers and bounds apply on top.</summary>
        public void SetBaseStat(StatId stat, Number value) =>
            world.Check(Native.ww_entity_set_stat(world, handle, stat, value.Value));

        /// <summary>
        /// Writes each modifier on a stat, oldest first. With the base, that is all that makes it up.
        /// </summary>
        public int GetStatBreakdown(StatId stat, Span<Contribution> modifiers)
        {
            nuint written;
            int count;
            fixed (Contribution* first = modifiers)
            {
                count = world.Count(Native.ww_entity_stat_breakdown(world, handle, stat, (WwContribution*)first,
                    (nuint)sizeof(Contribution), (nuint)modifiers.Length, &written), &written);
            }
            foreach (ref Contribution modifier in Written(modifiers, count)) modifier.world = world;
            return count;
        }

        /// <summary>
        /// Gives it modifiers under a key of your choosing, such as an equipment slot, in place of those that were
        /// there. An empty span removes the set. A set cannot be cleansed, and survives death.
        /// </summary>
        public void SetModifiers(ulong key, ReadOnlySpan<Modifier> modifiers)
        {
            int count = modifiers.Length;
            Span<WwModifier> all = count <= 32 ? stackalloc WwModifier[count] : new WwModifier[count];
            for (int i = 0; i < count; i++)
            {
                Modifier modifier = modifiers.Plain()[i];
                all[i] = new WwModifier
                {
                    size = (uint)sizeof(WwModifier),
                    stat = modifier.Stat,
                    op = (uint)modifier.Op,
                    value = modifier.Value,
                    when = modifier.When,
                    group = modifier.Group == null ? null : (byte*)Marshal.StringToCoTaskMemUTF8(modifier.Group),
                };
            }
            int code;
            fixed (WwModifier* first = all)
            {
                code = Native.ww_entity_set_modifiers(world, handle, key, first, (nuint)sizeof(WwModifier),
                    (nuint)count);
            }
            foreach (ref WwModifier modifier in all) Marshal.FreeCoTaskMem((IntPtr)modifier.group);
            world.Check(code);
        }

        /// <summary>The part of a span that a call has filled, which is none of it if it was too short.</summary>
        private static Span<T> Written<T>(Span<T> items, int count) =>
            items.Slice(0, count <= items.Length ? count : 0);
    }
}
