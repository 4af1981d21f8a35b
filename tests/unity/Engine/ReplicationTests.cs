using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Woundwork;
using Woundwork.Unity;

internal sealed class ReplicationTests : Hud
{
    private readonly Wire wire = new Wire();
    private readonly Combatant orc, knight, orcThere, knightThere;

    public ReplicationTests()
    {
        CombatWorld server = new CombatWorld(Rules()), client = new CombatWorld(Rules());
        (orc, knight) = (Join(server, "Orc", 1), Join(server, "Knight", 2));
        (orcThere, knightThere) = (Join(client, "Orc there", 1), Join(client, "Knight there", 2));
        orcThere.IsReplica = true;
        orc.Channel = wire;
        Deliver();
    }

    public void AClientShowsTheFightAndPlaysEachCueOnce()
    {
        Causer Sword(Combatant owner) => Add<Causer>(Empty($"{owner.name}'s sword", owner), ("id", 1ul));
        Sword(knightThere);
        Causer sword = Sword(knight);
        Animator animator = orcThere.gameObject.AddComponent<Animator>();
        orcThere.gameObject.AddComponent<ReactionAnimator>();
        SpeedDriver driver = orcThere.gameObject.AddComponent<SpeedDriver>();
        (HealthBar bar, StatusIcons icons) = (Bar(orcThere), Icons(orcThere));
        orcThere.Damaged += hit => seen.Add($"{hit.Dealt} by {hit.Source.name} with {hit.Causer.name}");
        orcThere.Died += _ => seen.Add("died");

        orc.TakeHit("sword", knight, sword);
        orc.ApplyStatus("bleed");
        orc.ApplyStatus("chill");
        Deliver();
        Saw("20 by Knight there with Knight there's sword");
        Wait(1);
        Check.Equal(("60 0-75 75-75", "bleed 65% x 2s", 0.5f), (Read(bar), Read(icons), driver.Speed));

        orc.TakeHit("club", knight, sword);
        Deliver();
        Check.Equal(0, driver.Speed);
        orc.TakeDamage(99, knight, sword);
        Deliver();
        Saw("5 by Knight there with Knight there's sword, 55 by Knight there with Knight there's sword, died");
        Check.Items("Hit, Stagger", animator.triggers);
        Check.True(animator.bools["Dead"]);
    }

    public void LossDuplicatesAndReorderingAreHarmless()
    {
        orcThere.Damaged += hit => seen.Add($"{hit.Dealt}");
        for (int amount = 1; amount <= 3; amount++)
        {
            orc.TakeDamage(amount);
            Wait();
        }
        Check.Items("True, False, False",
            new[] { 2, 2, 1 }.Select(place => orcThere.Receive(wire.packets[place])).ToArray());
        Saw("1, 2, 3");
        Check.Equal(74, orcThere.Health);
    }

    public void AnIdleCombatantSendsNothing()
    {
        Wait(2);
        Check.Equal(0, wire.packets.Count);
    }

    public void OneWhoJoinsLateGetsTheStateAndNoOldCues()
    {
        orc.TakeDamage(30);
        orc.ApplyStatus("bleed");
        Wait(1);
        Combatant late = Join(new CombatWorld(Rules()), "Late", 1);
        late.Damaged += _ => seen.Add("cue");
        Check.True(late.Receive(orc.GetReplicaState()) && late.IsReplica);
        Check.Equal((50f, "bleed 67% x 2s"), (late.Health, Read(Icons(late))));
        Saw("");
    }

    public void OnlyTheAuthorityDealsDamage()
    {
        Add<HitBox>(Empty("Sword"), ("hit", "sword")).Touch(orcThere);
        Check.Equal(ResultCode.NotAuthority, Check.Throws<WoundworkException>(() => orcThere.TakeDamage(1)).Code);
        Check.Equal(80, orcThere.Health);
    }

    public void PoolingOnEitherSideKeepsThemInStep()
    {
        for (int hit = 0; hit < 5; hit++)
        {
            orc.TakeDamage(10);
            Deliver();
        }
        orc.Respawn();
        Deliver();
        Check.Equal(80, orcThere.Health);
        orcThere.Damaged += hit => seen.Add($"{hit.Dealt}");
        orc.TakeDamage(5);
        Deliver();
        Saw("5");
        orcThere.Respawn();
        Check.True(orcThere.Entity.IsReplica);
    }

    public void BadBytesAndABrokenChannelGiveOneMessage()
    {
        byte[] state = orc.GetReplicaState();
        Check.False(orcThere.Receive(state.AsSpan(0, 5)) || orcThere.Receive(state.AsSpan(0, 5)));
        Logged("error", "refused");

        var broken = new Wire();
        knight.Channel = broken;
        broken.packets = null;
        knight.TakeDamage(1);
        orc.TakeDamage(1);
        Deliver();
        Logged("exception");
        Check.Equal(79, orcThere.Health);
    }

    private static Combatant Join(CombatWorld world, string name, ulong id)
    {
        Combatant it = Fighter(name, 0, 0, ("m_Enabled", false), ("archetype", id == 1 ? "orc" : ""), ("id", id));
        it.World = world;
        it.enabled = true;
        return it;
    }

    private void Deliver()
    {
        Wait();
        foreach (byte[] packet in wire.packets) orcThere.Receive(packet);
        wire.packets.Clear();
    }

    private sealed class Wire : IReplicaChannel
    {
        public List<byte[]> packets = new List<byte[]>();

        public void Send(ReadOnlySpan<byte> state) => packets.Add(state.ToArray());
    }
}
