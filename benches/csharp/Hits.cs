using System.Linq;

namespace Woundwork.Benchmarks
{
    /// <summary>What a hit meets. In a mixed fight, no two hits in a row have the same amount.</summary>
    internal enum Fight { Plain, Mixed, Armor, Lifesteal, RecentDamage, EveryStep, Formula }

    /// <summary>How hits are sent: in a batch that is ready, in one that is filled first, or one call each.</summary>
    internal enum Sending { Batch, FilledBatch, Calls, CallsWithResults }

    internal enum Listening { None, Callback, Drain }

    /// <summary>A hit of 4 on each unit, in random order, from one attacker.</summary>
    internal abstract class Hits : Workload
    {
        protected const int Amount = 4;

        /// <summary>The sum of the damage that the listener was told of.</summary>
        protected double heard;

        private readonly Fight fight;
        private readonly bool isHeard;

        protected Hits(int count, Fight fight, bool isHeard) =>
            (Items, this.fight, this.isHeard) = (count, fight, isHeard);

        public override int Items { get; }

        /// <summary>A float cannot add up all that is stolen, so each run starts the attacker at 1 health.</summary>
        protected abstract double AttackerHealth { get; }

        public override void Check()
        {
            double each = fight switch { Fight.Armor => 2, Fight.EveryStep => 3, Fight.Formula => 21, _ => Amount };
            for (int unit = 0; unit < Items; unit++)
            {
                Expect("A unit's health", FullHealth - (each + Extra(unit)) * Runs, Health(unit));
            }
            Expect("The attacker's health", 1 + (fight == Fight.Lifesteal ? each / 2 * Items : 0), AttackerHealth);
            Expect("The damage that was heard of", isHeard ? each * Items * Runs : 0, heard);
        }

        protected int Extra(int unit) => fight == Fight.Mixed ? unit % 2 : 0;

        protected abstract double Health(int unit);
    }

    internal sealed class HandHits : Hits
    {
        private readonly Hand.Unit attacker = new Hand.Unit(FullHealth);
        private readonly Hand.Unit[] units;
        private readonly float lifesteal;
        private readonly bool isMixed;

        public HandHits(int count, Fight fight, bool isHeard = false) : base(count, fight, isHeard)
        {
            units = Shuffled(Many(count, _ => new Hand.Unit(FullHealth) { Armor = fight == Fight.Armor ? 100 : 0 }));
            (lifesteal, isMixed) = (fight == Fight.Lifesteal ? 0.5f : 0, fight == Fight.Mixed);
            System.Action<Hand.Unit, Hand.DamageInfo, float> listener = (unit, hit, dealt) => heard += dealt;
            foreach (Hand.Unit unit in units.Where(_ => isHeard)) unit.Damaged += listener;
        }

        protected override double AttackerHealth => attacker.Health;

        public override void Run()
        {
            attacker.Health = 1;
            if (isMixed) HitMixed();
            else HitAlike();
        }

        private void HitMixed()
        {
            for (int i = 0; i < units.Length; i++)
            {
                units[i].TakeDamage(new Hand.DamageInfo { Source = attacker, Amount = Amount + (i & 1) });
            }
        }

        private void HitAlike()
        {
            foreach (Hand.Unit unit in units)
            {
                unit.TakeDamage(new Hand.DamageInfo { Source = attacker, Amount = Amount, Lifesteal = lifesteal });
            }
        }

        protected override double Health(int unit) => units[unit].Health;
    }

    internal sealed class OurHits : Hits
    {
        private readonly World world;
        private readonly Entity attacker;
        private readonly Entity[] units;
        private readonly Hit[] batch;
        private readonly ResultCode[] codes;
        private readonly Sending sending;
        private readonly Listening listening;

        public OurHits(int count, Fight fight, Sending sending = Sending.Batch, Listening listening = Listening.None)
            : base(count, fight, listening != Listening.None)
        {
            (this.sending, this.listening) = (sending, listening);
            world = WorldOf(RulesFor(fight));
            attacker = world.Spawn("attacker");
            units = Shuffled(Many(count, _ => world.Spawn("unit")));
            bool hasPreset = world.TryFind("strike", out HitId strike);
            batch = Many(count, index => hasPreset
                ? new Hit(units[index], attacker) { Preset = strike }
                : new Hit(units[index], attacker) { Amount = Amount + Extra(index) });
            codes = new ResultCode[count];
            if (listening == Listening.Callback) world.DamageResolution += hit => heard += hit.Dealt;
            if (listening == Listening.Drain) world.Collect(NotificationKinds.DamageResolution);
        }

        protected override double AttackerHealth => attacker.Health;

        public override void Run()
        {
            attacker.SetHealth(1);
            switch (sending)
            {
                case Sending.Batch: world.DamageBatch(batch, codes); break;
                case Sending.FilledBatch: FillAndSend(); break;
                case Sending.Calls when Extra(1) > 0: CallMixed(); break;
                case Sending.Calls: Call(); break;
                case Sending.CallsWithResults: CallWithResults(); break;
            }
            if (listening == Listening.Drain) Drain();
        }

        /// <summary>Time passes, so that shields refill.</summary>
        public override void Rest() => world.Tick(Frame);

        protected override double Health(int unit) => units[unit].Health;

        private void FillAndSend()
        {
            for (int i = 0; i < units.Length; i++) batch[i] = new Hit(units[i], attacker) { Amount = Amount };
            world.DamageBatch(batch, codes);
        }

        private void Call()
        {
            foreach (Entity unit in units) unit.Damage(Amount, attacker);
        }

        private void CallMixed()
        {
            for (int i = 0; i < units.Length; i++) units[i].Damage(Amount + (i & 1), attacker);
        }

        private void CallWithResults()
        {
            foreach (Entity unit in units) world.Damage(new Hit(unit, attacker) { Amount = Amount });
        }

        private void Drain()
        {
            foreach (Notification notification in world.Drain()) heard += notification.DamageResolution.Dealt;
        }

        private static string RulesFor(Fight fight) => fight switch
        {
            Fight.Armor => Rules(unitStats: "`armor`: 2"),
            Fight.Lifesteal => Rules(
                "`stats`: [`vampirism`], `lifesteal`: { `generic`: { `stat`: `vampirism` } }",
                attackerStats: "`vampirism`: 50"),
            Fight.RecentDamage => Rules("`combat`: { `recent_damage`: 8 }"),

            // 4 is boosted to 8, 16 as a critical, 12 after the block, 9 after the defense, 8 after armor, 4 after
            // resistance, 6 with vulnerability, capped at 4.5, rounded to 4, and 3 after the shield.
            Fight.EveryStep => Rules(
                @"`stats`: [`ward`], `rounding`: { `damage`: `floor` },
                  `damage_types`: { `fire`: { `resist`: { `stat`: `ward` } } },
                  `hits`: { `strike`: { `type`: `fire`, `amount`: 4 } },
                  `statuses`: { `barrier`: { `stacking`: `ignore`, `shield`: { `amount`: 1, `regen`: 100 } } }",
                attackerStats: "`damage_dealt`: 2, `crit_chance`: 1",
                unitStats: @"`block_chance`: 1, `block_reduction`: 0.25, `defense_chance`: 1, `defense_reduction`: 0.25,
                             `armor`: 1, `ward`: 50, `damage_taken`: 1.5, `damage_cap`: 4.5",
                unitStatuses: "`barrier`"),

            // (10 + 0.8 × 5) × 1.5 is 21.
            Fight.Formula => Rules(
                @"`stats`: [`spell_power`], `damage_types`: { `fire`: {} },
                  `hits`: { `strike`: { `type`: `fire`, `amount`: `10 + 0.8 * source.spell_power` } },
                  `statuses`: { `oiled`: { `stacking`: `refresh`,
                      `modifiers`: [{ `stat`: `damage_taken`, `percent`: 50, `when`: `hit.has('damage.fire')` }] } }",
                attackerStats: "`spell_power`: 5",
                unitStatuses: "`oiled`"),
            _ => Rules(),
        };

        private static string Rules(string sections = "", string attackerStats = "", string unitStats = "",
            string unitStatuses = "") => $@"{{
                `archetypes`: {{
                    `attacker`: {{ `stats`: {{ `max_health`: {FullHealth}, {attackerStats} }} }},
                    `unit`: {{ `stats`: {{ `max_health`: {FullHealth}, {unitStats} }}, `statuses`: [{unitStatuses}] }}
                }}, {sections} }}";
    }
}
