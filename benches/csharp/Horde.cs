using System;
using System.Collections.Generic;
using System.IO;
using System.Text.RegularExpressions;

namespace Woundwork.Benchmarks
{
    /// <summary>
    /// A frame of the horde example. For each 10,000 enemies it has 2,000 hits, 200 applications, and 50 deaths and
    /// spawns. Callbacks report every hit, change of health, status and stat, and death.
    /// </summary>
    internal sealed class Horde : Workload
    {
        private const string RulesFile = "examples/rules/horde-survivor/rules.json";
        private const int HeroId = 0;

        private readonly Random random = new Random(1);
        private readonly World world;
        private readonly Entity hero;
        private readonly ArchetypeId[] kinds;
        private readonly HitId[] weapons;
        private readonly HitId contact;
        private readonly StatusId[] ailments;

        // By user id. The health bars hear of health only through the listener.
        private readonly Entity[] entities;
        private readonly double[] healthBars;

        private readonly int[] deathOrder;
        private readonly Hit[] hits;
        private readonly StatusApplication[] applications;
        private readonly ResultCode[] codes;
        private readonly List<int> dead;
        private readonly int killsPerFrame;
        private long deaths, hitsHeard, statusesHeard, statsHeard;

        public Horde(int enemies)
        {
            // With the example's health, so many hits would kill far more than their share.
            world = new World(Regex.Replace(File.ReadAllText(RulesFile), "\"max_health\": \\d+", "${0}000"));
            kinds = Find<ArchetypeId>("mite", "crow", "strawman", "beetle");
            weapons = Find<HitId>("sickle", "sling", "lantern", "tar_pot");
            contact = world.Find<HitId>("contact");
            ailments = Find<StatusId>("burning", "tarred");

            (entities, healthBars) = (new Entity[enemies + 1], new double[enemies + 1]);
            hero = Spawn(HeroId, world.Find<ArchetypeId>("poacher"));
            hero.SetBaseStat(world.Find<StatId>("vampirism"), 5);
            foreach (StatusId upgrade in Find<StatusId>("harvest", "brambles", "threshing")) hero.ApplyStatus(upgrade);
            for (int id = 1; id <= enemies; id++) Spawn(id, Any(kinds));

            deathOrder = Shuffled(Many(enemies, index => index + 1));
            (hits, codes) = (new Hit[enemies / 5], new ResultCode[enemies / 5]);
            applications = new StatusApplication[enemies / 50];
            (killsPerFrame, dead) = (enemies / 200, new List<int>(enemies));

            world.DamageResolution += hit => hitsHeard += hit.Preset == default ? 0 : 1;
            world.HealthChanged += change => healthBars[change.TargetUserId] += change.NewHealth - change.OldHealth;
            world.StatusChanged += _ => statusesHeard++;
            world.StatChanged += _ => statsHeard++;
            world.Died += death => dead.Add((int)death.TargetUserId);

            // Until every enemy has been replaced once, fewer of them have statuses and recent hits.
            while (deaths < enemies) Run();
            deaths = hitsHeard = 0;
        }

        public override void Run()
        {
            for (int i = 0; i < applications.Length; i++)
            {
                applications[i] = new StatusApplication(AnyEnemy(), Any(ailments), hero);
            }
            world.ApplyStatusBatch(applications, codes);

            // The crowd touches the hero once for each kill, and the finishing blows come last.
            int next = 0, finishing = hits.Length - killsPerFrame;
            while (next < killsPerFrame) hits[next++] = new Hit(hero, AnyEnemy()) { Preset = contact };
            while (next < finishing) hits[next++] = new Hit(AnyEnemy(), hero) { Preset = Any(weapons) };
            for (long death = deaths; next < hits.Length; death++)
            {
                Entity victim = entities[deathOrder[death % deathOrder.Length]];
                hits[next++] = new Hit(victim, hero) { Preset = Any(weapons), Scale = 1e6 };
            }
            world.DamageBatch(hits, codes);
            world.Tick(Frame);

            foreach (int id in dead)
            {
                entities[id].Despawn();
                Spawn(id, Any(kinds));
            }
            deaths += dead.Count;
            dead.Clear();
        }

        public override void Check()
        {
            // The hero's health is in fractions, whose sum as doubles is not exact.
            Expect("The hero's health", 0, Math.Round(hero.Health - healthBars[HeroId], 2));
            for (int id = 1; id < entities.Length; id++) Expect("A health bar", entities[id].Health, healthBars[id]);
            Expect("The number of deaths", (double)killsPerFrame * Runs, deaths);
            Expect("The number of hits", (double)hits.Length * Runs, hitsHeard);
            if (statusesHeard == 0 || statsHeard == 0) throw new InvalidOperationException("A listener heard nothing.");
        }

        private Entity Spawn(int id, ArchetypeId kind)
        {
            entities[id] = world.Spawn(new SpawnRequest { Archetype = kind, UserId = (ulong)id });
            healthBars[id] = entities[id].Health;
            return entities[id];
        }

        private Entity AnyEnemy() => entities[random.Next(1, entities.Length)];

        private T Any<T>(T[] choices) => choices[random.Next(choices.Length)];

        private T[] Find<T>(params string[] names) where T : unmanaged, IId => Array.ConvertAll(names, world.Find<T>);
    }
}
