using System;
using System.Linq;
using Woundwork;

internal sealed class EntityTests : Fight
{
    public void ASpawnTakesEachValue()
    {
        TagId undead = world.Find<TagId>("undead"), holy = world.Find<TagId>("holy");
        Entity it = world.Spawn(new SpawnRequest
        {
            Archetype = orc.Archetype,
            UserId = 9,
            Team = 0,
            Health = 11,
            Stamina = 12,
            Poise = 13,
            LastStandCharges = 2,
            Stats = new[] { world.Find<StatId>("luck") },
            Bases = new[] { 14.0 },
            Tags = new[] { undead },
            Immune = new[] { holy },
        });
        Check.Equal((9ul, 0u, 11.0, 12.0, 13.0, 2u),
            (it.UserId, it.Team, it.Health, it.Stamina, it.Poise, it.LastStandCharges));
        Check.True(it.GetStat(world.Find<StatId>("luck")) == 14 && it.HasTag(undead) && it.IsImmune(holy));

        it.SetTags(new[] { holy });
        it.SetImmune(default);
        it.SetTeam(3);
        it.SetLastStandCharges(1);
        var tags = new TagId[1];
        Check.Equal((1, holy, false, 3u, 1u),
            (it.GetTags(tags), tags[0], it.IsImmune(holy), it.Team, it.LastStandCharges));
        it.Despawn();
        Check.False(it.Exists);
        Check.Throws<ArgumentException>(() => world.Spawn(new SpawnRequest { Stats = new StatId[1] }));
    }

    public void HealthAndStaminaMove()
    {
        orc.SetHealth(30);
        orc.Heal(5);
        HealResult heal = world.Heal(new Heal(orc, 50));
        Check.Equal((HealOutcome.Healed, 50.0, 45.0, 5.0), (heal.Outcome, heal.Amount, heal.Healed, heal.Overheal));
        orc.Kill();
        orc.Revive(10);
        Check.Equal(10, orc.Health);
        orc.Kill();
        orc.Revive();
        Check.Equal(80, orc.Health);
        orc.SetStamina(10);
        Check.Equal((false, true, 4.0), (orc.SpendStamina(11), orc.SpendStamina(6), orc.Stamina));
    }

    public void ModifierSetsShowInTheBreakdown()
    {
        StatId luck = world.Find<StatId>("luck");
        orc.SetBaseStat(luck, 1);
        StatusInstance might = world.ApplyStatus(new StatusApplication(orc, world.Find<StatusId>("might"))).Instance;
        orc.SetModifiers(4, new[]
        {
            new Modifier(luck, ModifierOp.Add, 2, "ring"), new Modifier(luck, ModifierOp.Add, 3, "ring"),
            new Modifier(luck, ModifierOp.Multiply, 9, when: world.Find<FormulaId>("holy hit")),
        });
        var parts = new Contribution[4];
        Check.Equal((4, 9.0, 1.0), (orc.GetStatBreakdown(luck, parts), orc.GetStat(luck), orc.GetBaseStat(luck)));
        Check.Items("(Add, 5, True, False, 0), (Add, 2, False, False, 4), " +
            "(Add, 3, True, False, 4), (Multiply, 9, False, True, 4)",
            parts.Select(part => (part.Op, part.Value, part.Counts, part.IsConditional, part.Key)));
        Check.Equal(might, parts[0].Instance);
        orc.SetModifiers(4, default);
        Check.Equal(6, orc.GetStat(luck));
    }

    public void AnApplicationTakesEachValue()
    {
        var request = new StatusApplication(orc, poison, knight)
        {
            Stacks = 2,
            Credit = 5,
            Duration = 8,
            Interval = 4,
            Amount = 3,
            Potency = 1.5,
        };
        ApplyResult result = world.ApplyStatus(request);
        world.Tick(5);
        var all = new StatusSummary[1];
        Check.Equal((ApplyOutcome.Added, 1, 71.0), (result.Outcome, orc.GetStatuses(all), orc.Health));
        foreach (StatusSummary it in new[] { all[0], result.Instance.Summary })
        {
            Check.Equal((poison, 2u, 1.5, 3.0, 8.0, 3.0),
                (it.Status, it.Stacks, it.Potency, it.Remaining, it.Duration, it.NextTick));
            Check.Equal((knight, 7ul, 5ul, result.Instance), (it.Source, it.SourceUserId, it.Credit, it.Instance));
        }
        request.Chance = 0;
        Check.Equal(ApplyOutcome.Resisted, world.ApplyStatus(request).Outcome);
        request.Chance = null;
        Check.Equal((ApplyOutcome.Stacked, 3u), (world.ApplyStatus(request).Outcome, orc.GetStacks(poison)));
    }

    public void StatusesPauseAndEnd()
    {
        StatusInstance instance = world.ApplyStatus(new StatusApplication(orc, poison)).Instance;
        instance.Pause();
        world.Tick(1);
        Check.Equal((true, 3.0, 1), (instance.Summary.IsPaused, orc.GetRemaining(poison), orc.ResumeStatus(poison)));
        Check.Equal(1, orc.PauseStatus(poison));
        instance.Resume();
        world.Tick(1);
        Check.Equal((2.0, 1, false), (orc.GetRemaining(poison), orc.RemoveStatus(poison), orc.HasStatus(poison)));

        StatusId stun = world.Find<StatusId>("stun"), ward = world.Find<StatusId>("ward");
        orc.ApplyStatus(stun);
        orc.ApplyStatus(ward);
        Check.Equal((false, 0.5, 15.0), (orc.CanAct(), orc.GetDiminishingFactor(stun), orc.Shield));
        Check.Equal(double.PositiveInfinity, orc.GetRemaining(ward));
        Check.Equal((2, true), (orc.RemoveStatusesTagged(world.Find<TagId>("status")), orc.CanAct()));
    }
}
