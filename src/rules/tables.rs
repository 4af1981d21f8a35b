//! The compiled rules: what the world reads, with every name resolved. Lists of tags are sorted sets.

use super::{DamageTypeId, Grant, HealSourceId, HitId, MeterId, StatId, Steps, TagId, Trigger};
use crate::amount::Rounding;
use crate::formula::Value;
use crate::sorted_map::SortedMap;
use crate::{Amount, Time};

crate::words! {
    pub(crate) enum Curve {
        Percent = "percent",
        Flat = "flat",
        Ratio = "ratio",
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
#[derive(Clone, Copy, Default, Hash)]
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
    /// It does more than take health and steal life, or needs more than numbers for that.
    pub is_eventful: bool,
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
            is_eventful: self.is_eventful | other.is_eventful,
        }
    }
}

#[derive(Default, Hash)]
pub(crate) struct DamageType {
    /// With what holds for every hit, so the row for "none" has that too.
    pub plan: Plan,
    pub resist: Option<Resist>,
    pub tags: Vec<TagId>,
    pub lifesteal: Option<Layer>,
}

#[derive(Clone, Copy, Hash)]
pub(crate) struct Resist {
    pub stat: StatId,
    pub curve: Curve,
    pub constant: Amount,
    pub penetration_percent: Option<StatId>,
    pub penetration_flat: Option<StatId>,
}

#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct HealSource {
    pub flat_stat: Option<StatId>,
    pub percent_stat: Option<StatId>,
}

/// A hit preset. It holds the values that it inherits, but not the lists: those are read along `extends`, so that a
/// family of presets takes no more room than its text.
#[derive(Default, Hash)]
pub(crate) struct Preset {
    pub values: PresetValues,
    pub extends: Option<HitId>,
    pub tags: Vec<TagId>,
    pub applies: Vec<Grant>,
    pub buildup: Vec<(MeterId, Amount)>,
}

#[derive(Clone, Copy, Default, Hash)]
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
    /// It or an ancestor applies a status or fills a meter.
    pub applies: bool,
}

impl PresetValues {
    /// Those of a hit with no preset, as a constant so that the fast path need not read them.
    pub(crate) const NONE: Self = Self {
        amount: None,
        damage_type: None,
        crit_chance: None,
        crit_multiplier: None,
        angle: None,
        poise: None,
        poise_regen_delay: None,
        min_health: None,
        applies: false,
        plan: Plan {
            matter: Steps::NONE,
            skip: Steps::NONE,
            noted: Steps::NONE,
            periodic: false,
            has_formulas: false,
            is_eventful: false,
        },
    };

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

#[derive(Default, Hash)]
pub(crate) struct Archetype {
    pub bases: SortedMap<StatId, Value<Amount>>,
    /// Each stat that one of its bases reads, with the stat whose base that is. Sorted.
    pub readers: Vec<(StatId, StatId)>,
    pub statuses: Vec<Grant>,
    pub triggers: Vec<Trigger>,
    pub health: Option<Amount>,
    pub stamina: Option<Amount>,
    pub poise: Option<Amount>,
    pub last_stand_charges: u32,
    pub team: u32,
    pub tags: Vec<TagId>,
    pub immune: Vec<TagId>,
}

#[derive(Clone, Copy, Hash)]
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

#[derive(Clone, Copy, Hash)]
pub(crate) enum Basis {
    Final,
    Initial,
    /// The step at this position of the pipeline.
    Step(usize, Moment),
}

#[derive(Hash)]
pub(crate) struct Lifesteal {
    pub generic: Option<Layer>,
    /// The stats of all layers, the damage types' too, each once.
    pub stats: Vec<StatId>,
    pub unify: bool,
    pub count_overkill: bool,
    pub suppress_events: bool,
    pub rounding: Rounding,
}

#[derive(Hash)]
pub(crate) struct Regeneration {
    pub interval: Time,
    pub heal_source: Option<HealSourceId>,
    pub suppress_events: bool,
}

#[derive(Hash)]
pub(crate) struct Combat {
    pub friendly_fire: Amount,
    pub stamina_cost_basis: CostBasis,
    pub ticks_skip: Steps,
    pub on_max_health_change: MaxHealthChange,
    pub recent_damage: usize,
    pub damage_rounding: Rounding,
    pub healing_rounding: Rounding,
}
