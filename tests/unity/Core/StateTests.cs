using System;
using Woundwork;

internal sealed class StateTests : Fight
{
    public void ASaveLoadsInAnotherWorld()
    {
        orc.ApplyStatus(poison);
        world.Tick(1.5);
        using var other = new World(Text(Json));
        Entity copy = other.Spawn();
        copy.Load(orc.Save());
        Check.Throws<WoundworkException>(() => copy.Load(orc.Save().Substring(0, 40)));
        Check.Throws<WoundworkException>(() => copy.Load(""));
        Check.Equal((78.0, 1.5), (copy.Health, copy.GetRemaining(poison)));
    }

    public void AReloadChangesNumbersAndNames()
    {
        HitId sword = world.Find<HitId>("sword");
        Check.Equal("sword", world.NameOf(sword));
        Refused(ResultCode.InvalidRules, () => world.Reload("{"));
        world.Reload(Text(Json.Replace("'amount': 20", "'amount': 30")));
        Check.Equal(30, world.Damage(new Hit(orc) { Preset = sword }).Dealt);

        using var renamed = new Rules(Text(Json.Replace("'sword'", "'sabre'")));
        world.Reload(renamed);
        Check.Equal((null, 50.0), (world.NameOf(sword), orc.Health));
        Check.Items("melee, ranged, sabre", world.ListNames(NameKind.Hit));
    }

    public void ASnapshotRestoresIntoANewWorld()
    {
        orc.ApplyStatus(poison);
        byte[] snapshot = new byte[world.WriteSnapshot(default)];
        Check.Equal(snapshot.Length, world.WriteSnapshot(snapshot));
        ulong hash = world.Hash;
        world.Tick(3);
        Check.False(hash == world.Hash);

        using var other = new World(Text(Json));
        Refused(ResultCode.Truncated, () => other.Restore(snapshot.AsSpan(0, snapshot.Length - 1)));
        other.Restore(snapshot);
        other.Tick(3);
        Check.Equal((world.Hash, 74.0), (other.Hash, other.EntityOf(orc.Handle).Health));
    }

    public void AReplicaFollowsItsAuthority()
    {
        using var client = new World(Text(Json));
        Entity replica = client.Spawn("orc");
        replica.BeginReplica();
        var changed = new Entity[2];
        Check.Equal((2, true, false), (world.TakeChanged(changed), replica.IsReplica, orc.IsReplica));

        orc.Damage(5);
        Check.Equal((1, orc), (world.TakeChanged(changed), changed[0]));
        byte[] state = new byte[orc.WriteReplica(default)];
        orc.WriteReplica(state);
        Check.Equal((true, false, 75.0),
            (replica.ApplyReplica(state), replica.ApplyReplica(state), replica.Health));
        Refused(ResultCode.NotAuthority, () => replica.Damage(1));
        world.Epoch = 40;
        Check.Equal(40u, world.Epoch);
    }
}
