namespace Woundwork.Benchmarks
{
    /// <summary>What each status of a pile does.</summary>
    internal enum Burden { Plain, Modifiers, Groups, Products, Shields, Suppression }

    /// <summary>
    /// The life of a pile of statuses on one entity. Each is applied, the entity takes a hit for each, and they run out
    /// one by one, in random order. They are all different statuses, or all instances of one.
    /// </summary>
    internal sealed class Pile : Workload
    {
        private const double Health = 1e11;

        private readonly World world;
        private readonly Entity unit;
        private readonly Burden burden;
        private readonly bool areInstances;
        private readonly StatusId wet;
        private readonly StatId moveSpeed;
        private readonly StatusApplication[] applications;
        private readonly StatusSummary[] summaries;

        public Pile(int count, Burden burden, bool areInstances)
        {
            (this.burden, this.areInstances) = (burden, areInstances);
            string stacking = areInstances ? $"`stacking`: `separate`, `max_stacks`: {count}" : "`stacking`: `refresh`";
            string effect = burden switch
            {
                Burden.Plain => "`tick`: { `interval`: 1, `damage`: 2 }",
                Burden.Modifiers => "`modifiers`: [{ `stat`: `move_speed`, `add`: 1 }]",
                Burden.Groups => "`modifiers`: [{ `stat`: `move_speed`, `add`: 1, `group`: `haste` }]",
                Burden.Products => "`modifiers`: [{ `stat`: `move_speed`, `multiply`: 1 }]",
                Burden.Shields => "`shield`: { `amount`: 2 }",
                _ => areInstances ? "`only_strongest`: true" : "`suppressed_by`: [`status.wet`]",
            };
            string[] statuses = Many(areInstances ? 1 : count, id => $"`s{id}`: {{ {stacking}, {effect} }}");
            world = WorldOf($@"{{
                `archetypes`: {{ `unit`: {{ `stats`: {{ `max_health`: {Health} }} }} }},
                `statuses`: {{ `wet`: {{ `stacking`: `refresh`, `duration`: 1 }}, {string.Join(", ", statuses)} }} }}");
            unit = world.Spawn("unit");
            (wet, moveSpeed) = (world.Find<StatusId>("wet"), world.Find<StatId>("move_speed"));
            applications = Shuffled(Many(count, id =>
                new StatusApplication(unit, world.Find<StatusId>($"s{id % statuses.Length}"))
                {
                    Duration = 1 + (id + 0.5) / count,
                    Potency = burden == Burden.Suppression ? count - id : 1,
                }));
            summaries = new StatusSummary[count + 1];
        }

        public override void Run()
        {
            int count = applications.Length;
            unit.ApplyStatus(wet);
            foreach (StatusApplication application in applications) world.ApplyStatus(application);
            for (int hit = 0; hit < count; hit++) unit.Damage(1);

            int added = burden switch { Burden.Modifiers => count, Burden.Groups => 1, _ => 0 };
            Expect("The speed", 1 + added, unit.GetStat(moveSpeed));
            Expect("The shield", burden == Burden.Shields ? count : 0, unit.Shield);
            int suppressed = burden != Burden.Suppression ? 0 : areInstances ? count - 1 : count;
            Expect("The number that are suppressed", suppressed, CountSuppressed());
            world.Tick(2);
        }

        public override void Check()
        {
            double lostToEach = burden switch { Burden.Plain => 3, Burden.Shields => 0, _ => 1 };
            Expect("The health", Health - lostToEach * applications.Length * Runs, unit.Health);
            Expect("The number of statuses", 0, unit.GetStatuses(summaries));
        }

        private int CountSuppressed()
        {
            int suppressed = 0;
            for (int i = unit.GetStatuses(summaries) - 1; i >= 0; i--) suppressed += summaries[i].IsSuppressed ? 1 : 0;
            return suppressed;
        }
    }
}
