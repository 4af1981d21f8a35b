using System;

namespace Woundwork.Benchmarks
{
    /// <summary>The heap that a hand-written unit with one DoT takes. benches/workloads counts Woundwork's.</summary>
    internal sealed class HandMemory : Row
    {
        private readonly int count;

        public HandMemory(int count) : base("count", "memory-hand", "Bytes for a hand-written unit with a DoT") =>
            this.count = count;

        public override string Measure()
        {
            var units = new Hand.Unit[count];
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < count; i++)
            {
                units[i] = new Hand.Unit(1);
                units[i].Apply(new Hand.Dot());
            }
            double bytes = (double)(GC.GetAllocatedBytesForCurrentThread() - before) / count;
            return Figure(new[] { bytes, bytes, bytes });
        }
    }
}
