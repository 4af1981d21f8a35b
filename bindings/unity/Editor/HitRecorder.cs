using System;
using System.Collections.Generic;
using System.Linq;

namespace Woundwork.Unity.Editor
{
    /// <summary>Traces a world, and keeps each entity's last hits, for as long as the debugger is open.</summary>
    internal sealed class HitRecorder : IDisposable
    {
        private const int HitsKept = 8;

        private readonly Dictionary<Entity, List<(DamageResolution, TraceStep[])>> hits =
            new Dictionary<Entity, List<(DamageResolution, TraceStep[])>>();

        private readonly World world;
        private readonly Subscription subscription;
        private readonly bool wasTracing;

        public HitRecorder(World world)
        {
            this.world = world;
            wasTracing = world.IsTracing;
            world.IsTracing = true;
            subscription = world.Subscribe<DamageResolution>(Record);
        }

        /// <summary>Newest first.</summary>
        public IEnumerable<(DamageResolution Hit, TraceStep[] Trace)> Of(Entity entity) =>
            hits.TryGetValue(entity, out var list) ? list : Enumerable.Empty<(DamageResolution, TraceStep[])>();

        public void ForgetDespawned()
        {
            foreach (Entity entity in hits.Keys.Where(entity => !entity.Exists).ToArray()) hits.Remove(entity);
        }

        public void Dispose()
        {
            subscription.Dispose();
            if (!world.IsDisposed) world.IsTracing = wasTracing;
        }

        private void Record(DamageResolution hit)
        {
            if (!hits.TryGetValue(hit.Target, out var list))
            {
                hits[hit.Target] = list = new List<(DamageResolution, TraceStep[])>();
            }
            list.Insert(0, (hit, hit.Trace.ToArray()));
            if (list.Count > HitsKept) list.RemoveAt(HitsKept);
        }
    }
}
