namespace Woundwork.Benchmarks
{
    /// <summary>A wave of units spawns, each gets a DoT from the one before, and all despawn in random order.</summary>
    internal sealed class Waves : Workload
    {
        private readonly World world = WorldOf(@"{ `statuses`: {
            `dot`: { `stacking`: `refresh`, `duration`: 5, `tick`: { `interval`: 1, `damage`: 2 } } } }");

        private readonly StatusId dot;
        private readonly Entity[] units;
        private readonly int[] order;

        public Waves(int count)
        {
            (dot, units) = (world.Find<StatusId>("dot"), new Entity[count]);
            order = Shuffled(Many(count, index => index));
        }

        public override void Run()
        {
            Entity previous = default;
            for (int i = 0; i < units.Length; i++)
            {
                units[i] = world.Spawn();
                units[i].ApplyStatus(dot, previous);
                previous = units[i];
            }
            world.Tick(1);
            foreach (int i in order)
            {
                Expect("A unit's health", 98, units[i].Health);
                units[i].Despawn();
            }
        }

        public override void Check() => Expect("The number of entities", 0, world.GetEntities(default));
    }
}
