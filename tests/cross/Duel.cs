// A fight through the Unity package's own sources and library. The argument is the rules of fight.c.
using System;
using System.IO;
using Woundwork;

internal static class Duel
{
    private static void Main(string[] arguments)
    {
        using var world = new World(File.ReadAllText(arguments[0]), seed: 5);
        Entity knight = world.Spawn("knight"), rogue = world.Spawn("rogue");
        HitId sword = world.Find<HitId>("sword");
        double dealt = 0, healed = 0;
        world.DamageResolution += hit => dealt += hit.Target == rogue ? hit.Dealt : 0;
        world.EntityHealed += heal => healed += heal.Target == rogue ? heal.Healed : 0;

        double health = rogue.Health;
        for (int second = 0; second < 100 && rogue.IsAlive; second++)
        {
            world.Damage(new Hit(rogue, knight) { Preset = sword });
            world.Tick(1);
        }
        if (rogue.IsAlive || healed == 0 || Math.Abs(health + healed - dealt) > 1e-6)
        {
            throw new Exception($"the rogue had {health}, lost {dealt} and regained {healed}");
        }
        Console.WriteLine($"Woundwork {Library.Version} on Mono: the rogue fell after {world.Time} s");
    }
}
