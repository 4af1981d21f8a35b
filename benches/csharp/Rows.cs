using System.Collections.Generic;
using System.Linq;

namespace Woundwork.Benchmarks
{
    /// <summary>The rows, in the order of the manual's tables.</summary>
    internal static class Rows
    {
        private const int Units = 10_000, Second = 60;
        private const string Hand = "hand";

        public static IEnumerable<Row> All() => WithTargets().Concat(WithoutTargets());

        private static IEnumerable<Row> WithTargets()
        {
            yield return Frame("frame", "Frame, 10,000 units with a DoT", Units, 1, 1 / 5.0);
            yield return Frame("frame-3-dots", "Frame, 10,000 units with three DoTs", Units, 3, 1 / 4.0);
            yield return Frame("frame-100k", "Frame, 100,000 units with a DoT", 10 * Units, 1, 1 / 10.0);
            yield return Frame("idle", "Idle frame, 10,000 units", Units, 0, 1 / 200.0);
            yield return Hit("hit-batch", "Hit, batched", Fight.Plain, Sending.Batch, 2);
            yield return Hit("hit-batch-armor", "Hit on armor, batched", Fight.Armor, Sending.Batch, 3);
            yield return Hit("hit-batch-lifesteal", "Hit with lifesteal, batched", Fight.Lifesteal, Sending.Batch, 3);
            yield return Hit("hit-call", "Hit, one call each", Fight.Plain, Sending.Calls, 4);
            yield return Hit("hit-call-armor", "Hit on armor, one call each", Fight.Armor, Sending.Calls, 5);
            yield return new Row(Hand, "refresh", "Refresh, batched",
                () => new OurRefreshes(Units), () => new HandRefreshes(Units))
            { Target = 1 };
        }

        private static IEnumerable<Row> WithoutTargets()
        {
            yield return new Row(Hand, "same-phase", "Slowest frame, 10,000 DoTs in one phase",
                () => new OurFrames(Units, 1, samePhase: true), () => new HandFrames(Units, 1, samePhase: true))
            { RunsPerRound = Second, Pick = Pick.Slowest };
            yield return Hit("filled-batch", "Hit, batched, with filling the batch", Fight.Plain, Sending.FilledBatch);
            yield return Hit("result", "Hit with a result, one call each", Fight.Plain, Sending.CallsWithResults);
            yield return Heard("listener-callback", "Hit with a listener, as a callback", Listening.Callback);
            yield return Heard("listener-drain", "Hit with a listener, drained", Listening.Drain);
            yield return Richer("recent-damage", "Hit with recent_damage 8", Fight.RecentDamage);
            yield return Richer("every-step", "Hit that uses every step", Fight.EveryStep);
            yield return Richer("formula", "Hit with a formula and a condition", Fight.Formula);
        }

        private static Row Frame(string name, string title, int units, int dots, double target) =>
            new Row(Hand, name, title, () => new OurFrames(units, dots), () => new HandFrames(units, dots))
            { Target = target, RunsPerRound = Second };

        private static Row Hit(string name, string title, Fight fight, Sending sending, double? target = null) =>
            new Row(Hand, name, title, () => new OurHits(Units, fight, sending), () => new HandHits(Units, fight))
            { Target = target };

        private static Row Heard(string name, string title, Listening listening) =>
            new Row(Hand, name, title, () => new OurHits(Units, Fight.Plain, Sending.Batch, listening),
                () => new HandHits(Units, Fight.Plain, isHeard: true));

        /// <summary>The hand-written code has no such mechanic, so it deals its plain hit.</summary>
        private static Row Richer(string name, string title, Fight fight) =>
            new Row(Hand, name, title, () => new OurHits(Units, fight), () => new HandHits(Units, Fight.Plain));
    }
}
