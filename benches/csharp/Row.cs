using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Woundwork.Benchmarks
{
    /// <summary>Which of a round's runs gives its time.</summary>
    internal enum Pick { Mean, Median, Slowest }

    /// <summary>One figure: the time of Woundwork's workload, divided by that of another.</summary>
    internal sealed class Row
    {
        // .NET needs about this long to compile both sides for the last time.
        private const double WarmSeconds = 1, MeasuredSeconds = 1.5;
        private const int LeastWarmRounds = 2, MostWarmRounds = 1000, LeastRounds = 7, MostRounds = 301;

        private readonly string section, title;
        private readonly Func<Workload> makeOurs, makeOther;

        /// <summary>With no other workload, the time is divided by that of a 60 Hz frame.</summary>
        public Row(string section, string name, string title, Func<Workload> ours, Func<Workload> other = null) =>
            (this.section, Name, this.title, makeOurs, makeOther) = (section, name, title, ours, other);

        public string Name { get; }

        /// <summary>The highest ratio that is good enough, on .NET.</summary>
        public double? Target { get; set; }

        public int RunsPerRound { get; set; } = 20;
        public Pick Pick { get; set; }

        /// <summary>Times the sides in turn, so that both meet the same noise. Gives a line of JSON.</summary>
        public string Measure()
        {
            Workload other = makeOther?.Invoke(), ours = makeOurs();
            GC.Collect();
            Rounds(ours, other, WarmSeconds, LeastWarmRounds, MostWarmRounds);
            var rounds = Rounds(ours, other, MeasuredSeconds, LeastRounds, MostRounds);
            ours.Check();
            other?.Check();

            double[] ratios = Quartiles(rounds.Select(round => round.Ours / round.Other));
            string target = Target == null ? "null" : $"{Target}";
            return ($"{{`name`: `{Name}`, `quartiles`: [{string.Join(", ", ratios.Select(ratio => $"{ratio:G4}"))}], " +
                $"`target`: {target}, `seconds`: [{Quartiles(rounds.Select(round => round.Ours))[1]:G4}, " +
                $"{Quartiles(rounds.Select(round => round.Other))[1]:G4}], " +
                $"`garbage`: {rounds.Sum(round => round.Garbage)}, `section`: `{section}`, `title`: `{title}`}}")
                .Replace('`', '"');
        }

        /// <summary>Runs Woundwork's side alone, for a profiler. Gives the seconds for each item.</summary>
        public double Profile(int runs)
        {
            Workload ours = makeOurs();
            double seconds = Round(ours, new double[runs], out _);
            ours.Check();
            return seconds;
        }

        private List<(double Ours, double Other, long Garbage)> Rounds(Workload ours, Workload other, double seconds,
            int least, int most)
        {
            var rounds = new List<(double, double, long)>(most);
            var times = new double[RunsPerRound];
            var clock = Stopwatch.StartNew();
            while (rounds.Count < least || (rounds.Count < most && clock.Elapsed.TotalSeconds < seconds))
            {
                double otherTime = other == null ? 1.0 / 60 : Round(other, times, out _);
                rounds.Add((Round(ours, times, out long garbage), otherTime, garbage));
            }
            return rounds;
        }

        /// <summary>Gives the seconds for each item.</summary>
        private double Round(Workload workload, double[] times, out long garbage)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int run = 0; run < times.Length; run++)
            {
                workload.Rest();
                long start = Stopwatch.GetTimestamp();
                workload.Run();
                times[run] = (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency / workload.Items;
                workload.Runs++;
            }
            garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            return Pick switch { Pick.Slowest => times.Max(), Pick.Median => Quartiles(times)[1], _ => times.Average() };
        }

        private static double[] Quartiles(IEnumerable<double> values)
        {
            double[] sorted = values.OrderBy(value => value).ToArray();
            return new[] { sorted[sorted.Length / 4], sorted[sorted.Length / 2], sorted[sorted.Length * 3 / 4] };
        }
    }
}
