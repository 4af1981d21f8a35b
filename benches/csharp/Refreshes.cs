namespace Woundwork.Benchmarks
{
    /// <summary>A refresh of a DoT on each unit, in random order. A frame passes between two runs.</summary>
    internal abstract class Refreshes : Workload
    {
        // Ticks fall a quarter of the way through a frame, and expiries three quarters, so that both sides agree on
        // the last tick.
        protected const double HeadStart = 0.75 * Frame, Duration = 5 + 0.75 * Frame;

        protected Refreshes(int count) => Items = count;

        public override int Items { get; }

        public override void Rest() => Pass(Frame);

        /// <summary>Lets the DoTs run out, which they do later for each refresh.</summary>
        public override void Check()
        {
            for (int frame = 0; frame < (Duration + 2) * FramesPerSecond; frame++) Pass(Frame);
            int ticks = (int)(HeadStart + Runs * Frame + Duration);
            for (int unit = 0; unit < Items; unit++) Expect("A unit's health", FullHealth - 2 * ticks, Health(unit));
        }

        protected abstract void Pass(double seconds);

        protected abstract double Health(int unit);
    }

    internal sealed class HandRefreshes : Refreshes
    {
        private readonly Hand.Unit source = new Hand.Unit(FullHealth);
        private readonly Hand.Unit[] units;

        public HandRefreshes(int count) : base(count)
        {
            units = Shuffled(Many(count, _ => Burn(new Hand.Unit(FullHealth))));
            Pass(HeadStart);
        }

        public override void Run()
        {
            foreach (Hand.Unit unit in units) Burn(unit);
        }

        protected override void Pass(double seconds)
        {
            foreach (Hand.Unit unit in units) unit.Update((float)seconds);
        }

        protected override double Health(int unit) => units[unit].Health;

        /// <summary>A unit may keep the effect that it is given, so each application needs a new one.</summary>
        private Hand.Unit Burn(Hand.Unit unit)
        {
            unit.Apply(new Hand.Dot { Remaining = (float)Duration, Source = source, Damage = 2, Interval = 1 });
            return unit;
        }
    }

    internal sealed class OurRefreshes : Refreshes
    {
        private readonly World world;
        private readonly StatusApplication[] batch;
        private readonly ResultCode[] codes;

        public OurRefreshes(int count) : base(count)
        {
            world = WorldOf($@"{{
                `archetypes`: {{ `unit`: {{ `stats`: {{ `max_health`: {FullHealth} }} }} }},
                `statuses`: {{ `burn`: {{ `stacking`: `refresh`, `duration`: {Duration},
                                          `tick`: {{ `interval`: 1, `damage`: 2 }} }} }} }}");
            (Entity source, StatusId burn) = (world.Spawn("unit"), world.Find<StatusId>("burn"));
            batch = Many(count, _ => new StatusApplication(world.Spawn("unit"), burn, source));
            codes = new ResultCode[count];
            Run();
            batch = Shuffled(batch);
            Pass(HeadStart);
        }

        public override void Run() => world.ApplyStatusBatch(batch, codes);

        protected override void Pass(double seconds) => world.Tick(seconds);

        protected override double Health(int unit) => batch[unit].Target.Health;
    }
}
