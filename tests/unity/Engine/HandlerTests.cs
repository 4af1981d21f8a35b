using System;
using System.Linq;
using StandIns;
using UnityEngine;
using Woundwork.Unity;

internal sealed class HandlerTests : Play
{
    private readonly Combatant orc, knight;

    public HandlerTests()
    {
        UseRules();
        orc = Orc();
        knight = Fighter("Knight", x: 2);
    }

    public void TheChainRunsInOrderPastOneThatThrows()
    {
        Custom Noting(string name) => new Custom { action = () => seen.Add(name) };
        Add<CombatSettings>(Empty("Settings"), ("rules", orc.World.Rules), ("handlers", new[] { Noting("world") }));
        var broken = new Custom { action = () => throw new InvalidOperationException("boom") };
        orc.Handlers.AddRange(new[] { Noting("first"), broken, null, Noting("last") });
        orc.Damaged += _ => seen.Add("event");
        orc.TakeDamage(1);
        Saw("world, first, last, event");
        Logged("exception", "boom");
    }

    public void TheCauserPlaysItsOwnCosmetics()
    {
        AudioClip slash = new AudioClip { name = "slash" }, clang = new AudioClip { name = "clang" };
        Causer sword = Empty("Sword", knight).AddComponent<Causer>(),
            fist = Empty("Fist", knight).AddComponent<Causer>();
        Add<HitCosmetics>(sword.gameObject, ("effect", Prefab("Sparks")), ("sound", slash), ("blockedSound", clang));
        orc.Handlers.Add(new CosmeticsHandler());
        orc.transform.position = new Vector3(2, 0, -1);
        AudioSource.Played.Clear();
        orc.TakeDamage(1, knight, fist);
        orc.TakeDamage(1, knight);
        orc.TakeDamage(1, knight, sword);
        Check.Items("-1", Live<Transform>().Where(it => it.name == "Sparks").Select(it => it.position.z));
        orc.ApplyStatus("guard");
        orc.TakeDamage(1, knight, sword);
        orc.ApplyStatus("dodge");
        orc.TakeDamage(1, knight, sword);
        Check.Items("slash, clang", AudioSource.Played.Select(clip => clip.name));
        Wait(1);
        Check.False(Live<Transform>().Any(it => it.name == "Sparks"));
    }

    public void AnAlertNamesTheAttackerAndTheStrength()
    {
        orc.gameObject.AddComponent<Brain>().action = (attacker, strength) => seen.Add($"{attacker.name} {strength}");
        orc.Handlers.Add(With(new AlertHandler(), ("includesTicks", false)));
        orc.ApplyStatus("ward");
        orc.TakeDamage(30, knight);
        orc.TakeDamage(1);
        orc.ApplyStatus("poison", knight);
        Wait(1);
        Saw("Knight 30");
        orc.Handlers[0] = new AlertHandler();
        Wait(1);
        Saw("Knight 2");
    }

    public void AnImpulsePushesAwayFromTheAttackerUpToItsLimit()
    {
        Rigidbody body = orc.GetComponent<Rigidbody>();
        orc.transform.rotation = Quaternion.LookRotation(new Vector3(-1, 0, 2));
        orc.Handlers.Add(With(new ImpulseHandler(), ("impulsePerPoint", 0.5f), ("maxImpulse", 12f)));
        orc.TakeDamage(10, knight);
        Check.Near(-5, body.motion.x);
        Check.Near(0, body.motion.z);
        orc.TakeDamage(40, knight);
        Check.Near(-17, body.motion.x);

        body.motion = default;
        orc.ApplyStatus("poison", knight);
        Wait(1);
        Check.Equal((28f, 0f), (orc.Health, body.motion.sqrMagnitude));
    }

    public void NumbersRiseAndAreUsedAgain()
    {
        orc.Handlers.Add(new DamageNumberHandler());
        orc.TakeDamage(2.5f);
        orc.TakeHit("lucky");
        Check.Items("3 1, 8 0.016",
            Live<TextMesh>().Select(it => FormattableString.Invariant($"{it.text} {it.color.b}")));
        Wait(0.5f);
        Check.Near(2.25, Live<TextMesh>()[0].transform.position.y);
        Wait(0.5f);
        Check.Equal(0, Live<TextMesh>().Length);

        orc.TakeDamage(1);
        Check.Equal((1, 2), (Live<TextMesh>().Length, Engine.Components.OfType<TextMesh>().Count()));
        Wait(1);
        foreach (TextMesh number in Engine.Components.OfType<TextMesh>().ToArray())
        {
            Engine.DestroyNow(number.gameObject);
        }
        orc.TakeDamage(7);
        Check.Items("7", Live<TextMesh>().Select(it => it.text));
    }

    public void ANumberMayComeFromAPrefab()
    {
        GameObject prefab = Prefab("Fancy");
        DamageNumber number = Add<DamageNumber>(prefab, ("label", prefab.AddComponent<TextMesh>()));
        orc.Handlers.Add(With(new DamageNumberHandler(), ("prefab", number)));
        orc.TakeDamage(6);
        Check.Items("Fancy 6", Live<TextMesh>().Select(it => $"{it.name} {it.text}"));
    }

    private sealed class Custom : DamageHandler
    {
        public Action action;

        public override void Handle(in HitEvent hit) => action();
    }

    private sealed class Brain : MonoBehaviour, IAlertListener
    {
        public Action<Combatant, float> action;

        public void OnAlert(Combatant attacker, float strength) => action(attacker, strength);
    }
}
