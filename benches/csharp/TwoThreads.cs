using System;
using System.Threading;

namespace Woundwork.Benchmarks
{
    /// <summary>Two copies of a workload at once, each with its own world and thread.</summary>
    internal sealed class TwoThreads : Workload
    {
        /// <summary>Waking a thread can take as long as one run, so each wake serves this many.</summary>
        public const int Repeats = 50;

        private readonly Barrier barrier = new Barrier(2);
        private readonly Workload first;
        private Workload second;

        public TwoThreads(Func<Workload> make)
        {
            first = make();
            new Thread(() => Follow(make)) { IsBackground = true }.Start();
            barrier.SignalAndWait();
            barrier.SignalAndWait();
        }

        /// <summary>Those of one thread, so that a ratio of 1 is twice the rate.</summary>
        public override int Items => Repeats * first.Items;

        public override void Run() => RunTogether(first);

        public override void Check()
        {
            first.Check();
            second.Check();
        }

        private void Follow(Func<Workload> make)
        {
            second = make();

            // A barrier allocates when it first blocks, in an odd phase and in an even one.
            for (int phase = 0; phase < 2; phase++)
            {
                Thread.Sleep(50);
                barrier.SignalAndWait();
            }
            while (true) RunTogether(second);
        }

        private void RunTogether(Workload workload)
        {
            barrier.SignalAndWait();
            for (int run = 0; run < Repeats; run++)
            {
                workload.Run();
                workload.Runs++;
            }
            barrier.SignalAndWait();
        }
    }
}
