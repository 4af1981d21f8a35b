//! A scenario's entities and steps as they are written.

use woundwork::QueueMode;
use woundwork::document::{Chance, Field, Interval, Name, Named, Number, Positive, Seconds, Size, Stacks};

woundwork::words! {
    /// A step's `do`.
    pub enum Verb {
        Damage = "damage",
        QueueDamage = "queue_damage",
        Preview = "preview",
        Heal = "heal",
        Apply = "apply",
        Remove = "remove",
        Pause = "pause",
        Resume = "resume",
        SetStat = "set_stat",
        SetModifiers = "set_modifiers",
        SpendStamina = "spend_stamina",
        Revive = "revive",
        SetHealth = "set_health",
        Kill = "kill",
        Despawn = "despawn",
        Save = "save",
        Load = "load",
        Snapshot = "snapshot",
        Restore = "restore",
        Reload = "reload",
        Wait = "wait",
        Repeat = "repeat",
        Show = "show",
        Expect = "expect",
        ExpectEvents = "expect_events",
    }
}

woundwork::file_object! {
    /// An entity to spawn. Its values override its archetype's, and its tags add to them.
    pub struct EntityFile {
        archetype: Name,
        stats: Named<Field<Number>>,
        health: Positive,
        stamina: Size,
        poise: Size,
        team: u32,
        user_id: u64,
        last_stand_charges: u32,
        tags: Vec<Name>,
        immune: Vec<Name>,
    }

    /// `damage`, `queue_damage` and `preview`.
    pub struct DamageStep {
        verb as "do": (),
        target: Name = required,
        source: Name,
        hit: Name,
        amount: Size,
        damage_type as "type": Name,
        tags: Vec<Name>,
        crit_chance: Chance,
        crit_multiplier: Size,
        angle: Number,
        poise: Size,
        poise_regen_delay: Seconds,
        min_health: Size,
        skip: Vec<Name>,
        buildup: Named<Field<Size>>,
        scale: Size,
        credit: u64,
        causer: u64,
        mode: QueueMode,
    }

    /// `heal`.
    pub struct HealStep {
        verb as "do": (),
        target: Name = required,
        amount: Size = required,
        source: Name,
        heal_source: Name,
    }

    /// `apply`.
    pub struct ApplyStep {
        verb as "do": (),
        target: Name = required,
        status: Name = required,
        source: Name,
        credit: u64,
        duration: Interval,
        interval: Interval,
        amount: Size,
        potency: Size,
        stacks: Stacks,
        chance: Chance,
    }

    /// `remove`, which has one of `status` and `tag`.
    pub struct RemoveStep {
        verb as "do": (),
        target: Name = required,
        status: Name,
        tag: Name,
    }

    /// `pause` and `resume`.
    pub struct PauseStep {
        verb as "do": (),
        target: Name = required,
        status: Name = required,
    }

    /// `set_stat`.
    pub struct SetStatStep {
        verb as "do": (),
        target: Name = required,
        stat: Name = required,
        value: Number = required,
    }

    /// `spend_stamina`.
    pub struct SpendStaminaStep {
        verb as "do": (),
        target: Name = required,
        amount: Size = required,
    }

    /// `revive`.
    pub struct ReviveStep {
        verb as "do": (),
        target: Name = required,
        health: Positive,
    }

    /// `set_health`.
    pub struct SetHealthStep {
        verb as "do": (),
        target: Name = required,
        value: Positive = required,
    }

    /// `kill`, `despawn` and `show`.
    pub struct TargetStep {
        verb as "do": (),
        target: Name = required,
    }

    /// `save` and `load`.
    pub struct SaveStep {
        verb as "do": (),
        target: Name = required,
        name: Name = required,
    }

    /// `snapshot` and `restore`.
    pub struct SnapshotStep {
        verb as "do": (),
        name: Name = required,
    }

    /// `wait`.
    pub struct WaitStep {
        verb as "do": (),
        seconds: Seconds = required,
    }
}
