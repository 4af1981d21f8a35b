using System;
using System.Linq;

namespace Woundwork.Benchmarks
{
    /// <summary>One side of a row: work that is timed again and again.</summary>
    internal abstract class Workload
    {
        /// <summary>Nobody dies, and a float still holds each whole number up to it.</summary>
        protected const int FullHealth = 16_000_000;

        protected const int FramesPerSecond = 60;
        protected const double Frame = 1.0 / FramesPerSecond;

        /// <summary>How many of the things that the row counts, such as hits, one run does.</summary>
        public virtual int Items => 1;

        /// <summary>How many runs have finished.</summary>
        public int Runs { get; set; }

        public abstract void Run();

        /// <summary>What comes between two runs, and is not timed.</summary>
        public virtual void Rest() { }

        /// <summary>Throws unless every unit ends with the health that the runs should leave.</summary>
        public abstract void Check();

        protected static void Expect(string what, double expected, double actual)
        {
            if (actual != expected) throw new InvalidOperationException($"{what} is {actual}, and not {expected}.");
        }

        /// <summary>The same random order on each side.</summary>
        protected static T[] Shuffled<T>(T[] items)
        {
            var random = new Random(1);
            var shuffled = (T[])items.Clone();
            for (int i = shuffled.Length - 1; i > 0; i--)
            {
                int other = random.Next(i + 1);
                (shuffled[i], shuffled[other]) = (shuffled[other], shuffled[i]);
            }
            return shuffled;
        }

        protected static T[] Many<T>(int count, Func<int, T> make) => Enumerable.Range(0, count).Select(make).ToArray();

        /// <summary>Rules are written here with backticks for their quotes.</summary>
        protected static World WorldOf(string rules) => new World(rules.Replace('`', '"'));
    }
}
