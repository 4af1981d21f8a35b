using System;
using System.Collections.Generic;
using System.Linq;

namespace Woundwork.Benchmarks
{
    /// <summary>The rows, in the order of the manual's tables.</summary>
    internal static class Rows
    {
        private const int Units = 10_000, Second = 60;
        private const string Hand = "hand", Ratio = "ratio";

        public static IEnumerable<Row> All() =>
            Games().Concat(WithTargets()).Concat(WithoutTargets()).Concat(Tenfold()).Concat(Piles()).Concat(Threads());

        private static IEnumerable<Row> Games()
        {
            foreach ((string size, int enemies, int hits) in new[] { ("10k", Units, 2000), ("1k", 1000, 100) })
            {
                Row Game(string name, string title, double target, GameRace.Maker make) =>
                    new GameRace($"game-{size}-{name}", $"Game of {enemies:N0}, {title}", enemies, hits, target, make);

                yield return Game("batch-callbacks", "batched, callbacks", 1.5,
                    (script, rules) => new CoreGame(script, rules, isBatched: true, isDrained: false));
                yield return Game("batch-drained", "batched, drained", 1.5,
                    (script, rules) => new CoreGame(script, rules, isBatched: true, isDrained: true));
                yield return Game("call-callbacks", "one call each, callbacks", 2,
                    (script, rules) => new CoreGame(script, rules, isBatched: false, isDrained: false));
                yield return Game("call-drained", "one call each, drained", 2,
                    (script, rules) => new CoreGame(script, rules, isBatched: false, isDrained: true));
                yield return Game("combatant-batch", "Combatant, batched", 3,
                    (script, rules) => new CombatantGame(script, rules, isBatched: true));
                yield return Game("combatant-take-hit", "Combatant, by TakeHit", 3,
                    (script, rules) => new CombatantGame(script, rules, isBatched: false));
            }
        }

        private static IEnumerable<Row> WithTargets()
        {
            yield return Frame("frame", "Frame, 10,000 units with a DoT", Units, 1, 1 / 5.0);
            yield return Frame("frame-3-dots", "Frame, 10,000 units with three DoTs", Units, 3, 1 / 4.0);
            yield return Frame("frame-100k", "Frame, 100,000 units with a DoT", 10 * Units, 1, 1 / 10.0);
            yield return HeardFrame("frame-heard", "Frame, 10,000 units with a DoT and a listener", Units, 1);
            yield return HeardFrame("frame-3-dots-heard", "The same, with three DoTs", Units, 3);
            yield return HeardFrame("frame-100k-heard", "The same, 100,000 units with a DoT", 10 * Units, 1);
            yield return Frame("idle", "Idle frame, 10,000 units", Units, 0, 1 / 200.0);
            yield return Hit("hit-batch", "Hit, batched", Fight.Plain, Sending.Batch, 2);
            yield return Hit("hit-batch-armor", "Hit on armor, batched", Fight.Armor, Sending.Batch, 3);
            yield return Hit("hit-batch-lifesteal", "Hit with lifesteal, batched", Fight.Lifesteal, Sending.Batch, 3);
            yield return Hit("hit-call", "Hit, one call each", Fight.Plain, Sending.Calls, 4);
            yield return Hit("hit-call-armor", "Hit on armor, one call each", Fight.Armor, Sending.Calls, 5);
            yield return new Race(Hand, "refresh", "Refresh, batched",
                () => new OurRefreshes(Units), () => new HandRefreshes(Units))
            { Target = 1 };
        }

        private static IEnumerable<Row> WithoutTargets()
        {
            yield return new Race(Hand, "mixed-frame", "Frame, three DoTs each, from 100 sources",
                () => new OurFrames(Units, 3, sources: 100), () => new HandFrames(Units, 3))
            { RunsPerRound = Second };
            yield return new Race(Hand, "same-phase", "Slowest frame, 10,000 DoTs in one phase",
                () => new OurFrames(Units, 1, samePhase: true), () => new HandFrames(Units, 1, samePhase: true))
            { RunsPerRound = Second, Pick = Pick.Slowest };
            yield return Hit("mixed-batch", "Hit, batched, each unlike the one before", Fight.Mixed, Sending.Batch);
            yield return Hit("mixed-call", "The same, one call each", Fight.Mixed, Sending.Calls);
            yield return Hit("filled-batch", "Hit, batched, with filling the batch", Fight.Plain, Sending.FilledBatch);
            yield return Hit("result", "Hit with a result, one call each", Fight.Plain, Sending.CallsWithResults);
            yield return Heard("listener-callback", "Hit with a listener, as a callback", Listening.Callback);
            yield return Heard("listener-drain", "Hit with a listener, drained", Listening.Drain);
            yield return Richer("recent-damage", "Hit with recent_damage 8", Fight.RecentDamage);
            yield return Richer("every-step", "Hit that uses every step", Fight.EveryStep);
            yield return Richer("formula", "Hit with a formula and a condition", Fight.Formula);
            yield return new HandMemory(Units);
        }

        private static IEnumerable<Row> Tenfold()
        {
            foreach ((string size, int units) in new[] { ("100k", 10 * Units), ("1m", 100 * Units) })
            {
                string sizes = $"{units:N0} units to {units / 10:N0}";
                yield return Grown($"frame-{size}", $"Frame with a DoT on each, {sizes}", units,
                    count => new OurFrames(count, 1), Second);
                yield return Grown($"hit-{size}", $"A hit on each, {sizes}", units,
                    count => new OurHits(count, Fight.Plain), factor: 10);
            }
            const string Largest = "1,000,000 units to 100,000";
            yield return Grown("refresh-1m", $"A refresh on each, {Largest}", 100 * Units,
                count => new OurRefreshes(count), factor: 10);
            yield return Grown("spawn-100k", "Spawn, DoT and despawn of each, 100,000 units to 10,000", 10 * Units,
                count => new Waves(count));
            yield return Grown("idle-1m", $"Idle frame, {Largest}", 100 * Units,
                count => new OurFrames(count, 0), Second);
        }

        private static IEnumerable<Row> Piles() =>
            from areInstances in new[] { false, true }
            from burden in (Burden[])Enum.GetValues(typeof(Burden))
            let noun = areInstances ? "instances" : "statuses"
            let kind = burden.ToString().ToLowerInvariant()
            select Grown($"{noun}-{kind}", $"1,000 {noun} on one entity to 100: {kind}", 1000,
                count => new Pile(count, burden, areInstances));

        private static IEnumerable<Row> Threads()
        {
            static Workload Calls() => new OurHits(Units, Fight.Armor, Sending.Calls);
            yield return new Race(Ratio, "two-threads", "Hits in two worlds on two threads, to those of one world",
                () => new TwoThreads(Calls), Calls)
            { RunsPerRound = 1, OtherRuns = TwoThreads.Repeats };
        }

        /// <summary>A workload against itself at a tenth of the size.</summary>
        private static Row Grown(string name, string title, int size, Func<int, Workload> make, int runsPerRound = 1,
            double factor = 1) =>
            new Race(Ratio, $"tenfold-{name}", title, () => make(size), () => make(size / 10))
            { RunsPerRound = runsPerRound, OtherRuns = 10, Factor = factor };

        private static Row Frame(string name, string title, int units, int dots, double target) =>
            new Race(Hand, name, title, () => new OurFrames(units, dots), () => new HandFrames(units, dots))
            { Target = target, RunsPerRound = Second };

        /// <summary>Both sides keep a health bar for each unit, from a listener.</summary>
        private static Row HeardFrame(string name, string title, int units, int dots) =>
            new Race(Hand, name, title, () => new OurFrames(units, dots, isHeard: true),
                () => new HandFrames(units, dots, isHeard: true))
            { Target = 1 / 2.0, RunsPerRound = Second };

        private static Row Hit(string name, string title, Fight fight, Sending sending, double? target = null) =>
            new Race(Hand, name, title, () => new OurHits(Units, fight, sending), () => new HandHits(Units, fight))
            { Target = target };

        private static Row Heard(string name, string title, Listening listening) =>
            new Race(Hand, name, title, () => new OurHits(Units, Fight.Plain, Sending.Batch, listening),
                () => new HandHits(Units, Fight.Plain, isHeard: true));

        /// <summary>The hand-written code has no such mechanic, so it deals its plain hit.</summary>
        private static Row Richer(string name, string title, Fight fight) =>
            new Race(Hand, name, title, () => new OurHits(Units, fight), () => new HandHits(Units, Fight.Plain));
    }
}
