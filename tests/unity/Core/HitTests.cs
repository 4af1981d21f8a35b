using System;
using System.Linq;
using Woundwork;

internal sealed class HitTests : Fight
{
    public void AHitTakesEachValue()
    {
        HitId sword = world.Find<HitId>("sword");
        DamageTypeId fire = world.Find<DamageTypeId>("fire");
        orc.ApplyStatus(world.Find<StatusId>("ward"));
        HitResult result = world.Damage(new Hit(orc, knight)
        {
            Preset = sword,
            DamageType = fire,
            Scale = 2,
            CritChance = 1,
            CritMultiplier = 3,
            MinHealth = 5,
            Angle = 90,
            Poise = 30,
            PoiseRegenDelay = 1,
            Credit = 3,
            Causer = 4,
        });
        Check.Equal((40.0, 105.0, 75.0, 30.0, 15.0),
            (result.Initial, result.Amount, result.Dealt, result.Overkill, result.Absorbed));
        Check.Equal((HitFlags.Critical, Prevented.None, Reaction.Stagger),
            (result.Flags, result.Prevented, result.Reaction));

        var hits = new RecentHit[4];
        Check.Equal(1, orc.GetRecentHits(hits));
        RecentHit it = hits[0];
        Check.Equal((1ul, knight, 7ul, 3ul, 4ul), (it.Sequence, it.Source, it.SourceUserId, it.Credit, it.Causer));
        Check.Equal((sword, fire, 90.0, 75.0, 15.0), (it.Preset, it.DamageType, it.Angle, it.Dealt, it.Absorbed));
    }

    public void ZeroIsGivenAndNullIsNot()
    {
        var hit = new Hit(orc) { Preset = world.Find<HitId>("sword"), Amount = 0 };
        Check.Equal((0.0, 0.0), (hit.Amount.Value.Value, world.Damage(hit).Dealt));
        hit.Amount = null;
        Check.Equal((false, 20.0), (hit.Amount.HasValue, world.Damage(hit).Dealt));
    }

    public void ExtrasSurviveCollectionsAndMayChange()
    {
        MeterId rot = world.Find<MeterId>("rot");
        double[] buildup = { 10 };
        var extras = new HitExtras(new[] { world.Find<TagId>("holy") }, new[] { world.Find<StepId>("armor") },
            new[] { rot }, buildup);
        orc.SetBaseStat(world.Find<StatId>("armor"), 100);
        knight.SetImmune(new[] { world.Find<TagId>("holy") });
        Check.Collect();
        Check.Equal(5, world.Damage(new Hit(orc) { Amount = 5 }, extras).Dealt);

        buildup[0] = 15;
        var results = new HitResult[2];
        world.DamageBatch(new[] { new Hit(orc) { Amount = 5 }, new Hit(knight) }, extras, new ResultCode[2], results);
        Check.Equal((5.0, Prevented.Immune), (results[0].Dealt, results[1].Prevented));
        Check.Equal((25.0, 50.0), (orc.GetMeter(rot), orc.GetMeterThreshold(rot)));
        Check.Throws<ArgumentException>(() => _ = new HitExtras(meters: new[] { rot }));
    }

    public void ATraceHasEachStep()
    {
        orc.SetBaseStat(world.Find<StatId>("armor"), 3);
        var trace = new TraceStep[World.MaxSteps];
        Check.Equal(7, world.DamageTraced(new Hit(orc) { Amount = 10 }, trace, out int steps).Dealt);
        TraceStep armor = trace[4];
        Check.Equal((6, "armor", true, 10.0, 7.0),
            (steps, world.NameOf(armor.Step), armor.Ran, armor.Before, armor.After));
        Refused(ResultCode.BufferTooSmall, () => world.DamageTraced(new Hit(orc) { Amount = 10 }, default, out _));
    }

    public void APreviewChangesNothing()
    {
        DamagePreview it = world.PreviewDamage(new Hit(orc) { Amount = 50, CritChance = 0.25 });
        Check.Equal((50.0, 80.0, 57.5, 0.25, false),
            (it.LeastDealt, it.MostDealt, it.AverageDealt, it.KillChance, it.IsEstimate));
        Check.Equal((50.0, 100.0, 62.5, 80.0), (it.LeastAmount, it.MostAmount, it.AverageAmount, orc.Health));
    }

    public void QueuedHitsWaitForTheTick()
    {
        world.QueueDamage(new Hit(orc) { Amount = 10 });
        world.QueueDamage(new Hit(orc) { Amount = 3 }, HitQueueMode.Override);
        Check.Equal(80, orc.Health);
        world.Tick(0);
        Check.Equal(77, orc.Health);
    }

    public void ABatchGivesACodeForEach()
    {
        Entity gone = world.Spawn();
        gone.Despawn();
        Entity[] all = { knight, gone, orc };
        var codes = new ResultCode[3];
        var results = new HitResult[3];
        world.DamageBatch(all.Select((it, i) => new Hit(it) { Amount = i + 1 }).ToArray(), codes, results);
        Check.Items("Ok, InvalidHandle, Ok", codes);
        Check.Items("1, 0, 3", results.Select(result => result.Dealt));

        var applied = new ApplyResult[3];
        world.ApplyStatusBatch(all.Select(it => new StatusApplication(it, poison)).ToArray(), codes, applied);
        Check.Equal((ApplyOutcome.Added, poison), (applied[2].Outcome, applied[2].Instance.Summary.Status));

        double[] healths = { -1, -1, -1 };
        world.GetHealthBatch(all, codes, healths);
        Check.Items("99, -1, 77", healths);
    }

    public void ABatchWithTooLittleRoomDoesNothing()
    {
        Hit[] hits = { new Hit(orc) { Amount = 1 }, new Hit(orc) { Amount = 1 } };
        Check.Throws<ArgumentException>(() => world.DamageBatch(hits, new ResultCode[1]));
        Check.Throws<ArgumentException>(() => world.DamageBatch(hits, new ResultCode[2], new HitResult[1]));
        Entity[] two = { orc, orc };
        Check.Throws<ArgumentException>(() => world.GetHealthBatch(two, new ResultCode[2], new double[1]));
        world.DamageBatch(default, default);
        var codes = new ResultCode[1];
        world.DamageBatch(new Hit[1], codes);
        Check.Equal((80.0, ResultCode.StructSize), (orc.Health, codes[0]));
    }
}
