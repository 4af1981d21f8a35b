//! The compiled rules: what the world reads, with every name resolved. Lists of tags are sorted sets.

use super::{DamageTypeId, HealSourceId, HitId, ModifierRule, StatId, StatusId, Steps, TagId};
use crate::amount::Rounding;
use crate::flags::flags;
use crate::formula::{Formula, Value};
use crate::{Amount, Time};

crate::words! {
    pub(crate) enum Curve {
        Percent = "percent",
        Flat = "flat",
        Ratio = "ratio",
    }
}

crate::words! {
    #[derive(Default)]
    pub(crate) enum Stacking {
        #[default]
        Ignore = "ignore",
        Refresh = "refresh",
        Stack = "stack",
        ReplaceWeaker = "replace_weaker",
        Separate = "separate",
    }
}

crate::words! {
    pub(crate) enum Interrupt {
        Damage = "damage",
        Breaker = "breaker",
        Stagger = "stagger",
    }
}

crate::words! {
    pub(crate) enum Moment {
        Pre = "pre",
        Post = "post",
    }
}

crate::words! {
    pub(crate) enum CostBasis {
        Remaining = "remaining",
        Prevented = "prevented",
    }
}

crate::words! {
    pub(crate) enum MaxHealthChange {
        Clamp = "clamp",
        KeepRatio = "keep_ratio",
        KeepMissing = "keep_missing",
    }
}

/// What a preset or a damage type means for the pipeline, worked out once so that a hit need only join the two.
#[derive(Clone, Copy, Default)]
pub(crate) struct Plan {
    /// The steps that matter whoever the source and the target are.
    pub matter: Steps,
    pub skip: Steps,
    /// The steps whose amounts lifesteal needs.
    pub noted: Steps,
    /// One of its tags matches `hit.periodic`.
    pub periodic: bool,
    /// The amount may be a formula, or a modifier may have a condition.
    pub has_formulas: bool,
}

impl Plan {
    #[inline]
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            matter: self.matter | other.matter,
            skip: self.skip | other.skip,
            noted: self.noted | other.noted,
            periodic: self.periodic | other.periodic,
            has_formulas: self.has_formulas | other.has_formulas,
        }
    }
}

#[derive(Default)]
pub(crate) struct DamageType {
    /// With what holds for every hit, so the row for "none" has that too.
    pub plan: Plan,
    pub resist: Option<Resist>,
    pub tags: Vec<TagId>,
    pub lifesteal: Option<Layer>,
}

#[derive(Clone, Copy)]
pub(crate) struct Resist {
    pub stat: StatId,
    pub curve: Curve,
    pub constant: Amount,
    pub penetration_percent: Option<StatId>,
    pub penetration_flat: Option<StatId>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct HealSource {
    pub flat_stat: Option<StatId>,
    pub percent_stat: Option<StatId>,
}

/// A hit preset. It holds the values that it inherits, but not the lists: those are read along `extends`, so that a
/// family of presets takes no more room than its text.
#[derive(Default)]
pub(crate) struct Preset {
    pub values: PresetValues,
    pub extends: Option<HitId>,
    pub tags: Vec<TagId>,
    pub applies: Vec<Grant>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct PresetValues {
    pub amount: Option<Value<Amount>>,
    pub damage_type: Option<DamageTypeId>,
    pub crit_chance: Option<Amount>,
    pub crit_multiplier: Option<Amount>,
    pub angle: Option<Amount>,
    pub poise: Option<Amount>,
    pub poise_regen_delay: Option<Time>,
    pub min_health: Option<Amount>,
    pub plan: Plan,
    /// It or an ancestor applies a status.
    pub applies: bool,
}

impl PresetValues {
    pub(super) fn inheriting(self, parent: Self) -> Self {
        Self {
            amount: self.amount.or(parent.amount),
            damage_type: self.damage_type.or(parent.damage_type),
            crit_chance: self.crit_chance.or(parent.crit_chance),
            crit_multiplier: self.crit_multiplier.or(parent.crit_multiplier),
            angle: self.angle.or(parent.angle),
            poise: self.poise.or(parent.poise),
            poise_regen_delay: self.poise_regen_delay.or(parent.poise_regen_delay),
            min_health: self.min_health.or(parent.min_health),
            plan: self.plan.with(parent.plan),
            applies: self.applies || parent.applies,
        }
    }
}

flags! {
    /// What a status does, in brief. An entity keeps the union for its statuses, so a hit need not look through them.
    pub(crate) struct Traits(u16) {
        MODIFIES,
        BLOCKS,
        INVULNERABLE,
        IMMUNE,
        SHIELD,
        ENDS_ON_DAMAGE,
        ENDS_ON_BREAKER,
        ENDS_ON_STAGGER,
        KEEP_ON_DEATH,
        STAGGERED,
        /// One of its modifiers has a `when`.
        CONDITIONAL,
    }
}

#[derive(Default)]
pub(crate) struct Status {
    pub stacking: Stacking,
    pub max_stacks: u32,
    pub per_source: bool,
    pub traits: Traits,
    /// Those that are numbers.
    pub sizes: Sizes,
    pub formulas: Option<StatusFormulas>,
    pub resist_stat: Option<StatId>,
    pub tick: Option<Tick>,
    pub shield: Option<Shield>,
    /// Sorted by stat, and as written within one stat.
    pub modifiers: Vec<ModifierRule>,
    pub blocks: Vec<TagId>,
    pub immune: Vec<TagId>,
    pub tags: Vec<TagId>,
}

/// A status's numbers, before potency and stacks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sizes {
    /// [`Time::NEVER`] if it is endless.
    pub duration: Time,
    pub tick: Amount,
    pub shield: Amount,
    /// The tick's formula is worked out again before each tick.
    pub live: bool,
}

/// What a status gives as formulas. An application works them out in this order.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct StatusFormulas {
    pub duration: Option<Formula>,
    pub tick: Option<Formula>,
    pub shield: Option<Formula>,
    /// Of its modifiers' values, as written.
    pub modifiers: Vec<Formula>,
}

impl Status {
    /// Whether an application's `stacks`, `interval` and `amount` have an effect on it.
    pub(super) fn what_applications_can_set(&self) -> [bool; 3] {
        [self.stacking == Stacking::Stack, self.tick.is_some(), self.tick.is_some() || self.shield.is_some()]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tick {
    pub interval: Time,
    pub effect: TickEffect,
}

#[derive(Clone, Copy)]
pub(crate) enum TickEffect {
    Damage { of_max_health: bool, damage_type: Option<DamageTypeId>, min_health: Amount },
    Heal { heal_source: Option<HealSourceId> },
}

pub(crate) struct Shield {
    /// `None` for all hits.
    pub absorbs: Option<Vec<TagId>>,
    pub priority: Amount,
}

/// A status that a hit applies or that an archetype spawns with, and what that application gives.
#[derive(Clone, Copy)]
pub(crate) struct Grant {
    pub status: StatusId,
    pub chance: Option<Value<Amount>>,
    pub duration: Option<Value<Time>>,
    pub amount: Option<Value<Amount>>,
    pub potency: Option<Value<Amount>>,
    pub stacks: Option<Value<u32>>,
}

#[derive(Default)]
pub(crate) struct Archetype {
    /// Sorted by stat.
    pub bases: Vec<(StatId, Value<Amount>)>,
    /// Each stat that one of its bases reads, with the stat whose base that is. Sorted.
    pub readers: Vec<(StatId, StatId)>,
    pub statuses: Vec<Grant>,
    pub health: Option<Amount>,
    pub stamina: Option<Amount>,
    pub poise: Option<Amount>,
    pub last_stand_charges: u32,
    pub team: u32,
    pub tags: Vec<TagId>,
    pub immune: Vec<TagId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub stat: StatId,
    pub heal_source: Option<HealSourceId>,
    pub basis: Basis,
}

impl Layer {
    /// The step that its basis reads, if any.
    pub(super) fn step(self) -> Steps {
        if let Basis::Step(position, _) = self.basis { Steps::at(position) } else { Steps::NONE }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Basis {
    Final,
    Initial,
    /// The step at this position of the pipeline.
    Step(usize, Moment),
}

pub(crate) struct Lifesteal {
    pub generic: Option<Layer>,
    /// The stats of all layers, the damage types' too, each once.
    pub stats: Vec<StatId>,
    pub unify: bool,
    pub count_overkill: bool,
    pub suppress_events: bool,
    pub rounding: Rounding,
}

pub(crate) struct Regeneration {
    pub interval: Time,
    pub heal_source: Option<HealSourceId>,
    pub suppress_events: bool,
}

pub(crate) struct Combat {
    pub friendly_fire: Amount,
    pub stamina_cost_basis: CostBasis,
    pub ticks_skip: Steps,
    pub on_max_health_change: MaxHealthChange,
    pub recent_damage: usize,
    pub damage_rounding: Rounding,
    pub healing_rounding: Rounding,
}
