//! The order of the damage steps, and sets of them.

use std::num::NonZeroU32;

use crate::base::{Id, StatId, StepId, When, limits, seldom};

/// What a custom step's name starts with.
pub(crate) const CUSTOM: &str = "custom:";

macro_rules! built_in_steps {
    ($($number:literal $constant:ident $variant:ident $name:literal,)*) => {
        /// What a step does.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Step { $($variant,)* Custom }

        /// The built-in steps in the order of their ids, which is also the default pipeline.
        pub(crate) const BUILT_IN_STEPS: &[(&str, Step)] = &[$(($name, Step::$variant)),*];

        impl StepId {$(
            #[doc = concat!("The step `", $name, "`.")]
            pub const $constant: Self = Self::built_in($number);
        )*}
    };
}

built_in_steps! {
    1 BOOST Boost "boost",
    2 CRITICAL Critical "critical",
    3 MODIFIER Modifier "modifier",
    4 INVULNERABILITY Invulnerability "invulnerability",
    5 EVADE Evade "evade",
    6 BLOCK Block "block",
    7 DEFENSE Defense "defense",
    8 ARMOR Armor "armor",
    9 RESISTANCE Resistance "resistance",
    10 VULNERABILITY Vulnerability "vulnerability",
    11 LIMIT Limit "limit",
    12 ROUNDING Rounding "rounding",
    13 SHIELD Shield "shield",
}

/// Steps that do nothing while certain stats have their built-in values, with each of those stats.
const WAKING: &[(StepId, StatId)] = &[
    (StepId::BOOST, StatId::DAMAGE_DEALT),
    (StepId::CRITICAL, StatId::CRIT_CHANCE),
    (StepId::EVADE, StatId::EVADE_CHANCE),
    (StepId::BLOCK, StatId::BLOCK_CHANCE),
    (StepId::DEFENSE, StatId::DEFENSE_CHANCE),
    (StepId::ARMOR, StatId::ARMOR),
    (StepId::VULNERABILITY, StatId::DAMAGE_TAKEN),
    (StepId::VULNERABILITY, StatId::DAMAGE_TAKEN_FLAT),
    (StepId::LIMIT, StatId::DAMAGE_FLOOR),
    (StepId::LIMIT, StatId::DAMAGE_CAP),
];

/// The other stats that each step reads.
const TUNING: &[(StepId, StatId)] = &[
    (StepId::CRITICAL, StatId::CRIT_MULTIPLIER),
    (StepId::BLOCK, StatId::BLOCK_REDUCTION),
    (StepId::BLOCK, StatId::BLOCK_LIMIT),
    (StepId::BLOCK, StatId::BLOCK_ANGLE),
    (StepId::BLOCK, StatId::BLOCK_STAMINA_COST),
    (StepId::DEFENSE, StatId::DEFENSE_REDUCTION),
    (StepId::DEFENSE, StatId::DEFENSE_LIMIT),
    (StepId::DEFENSE, StatId::DEFENSE_STAMINA_COST),
    (StepId::ARMOR, StatId::DAMAGE_FLOOR),
];

impl StepId {
    /// The built-in stats that it reads.
    pub(crate) fn stats(self) -> impl Iterator<Item = StatId> {
        WAKING.iter().chain(TUNING).filter(move |it| it.0 == self).map(|it| it.1)
    }
}

impl StatId {
    /// The built-in steps that read it, in their default order.
    pub(crate) fn steps(self) -> impl Iterator<Item = StepId> {
        (1..=BUILT_IN_STEPS.len() as u32)
            .map(StepId::built_in)
            .filter(move |step| step.stats().any(|stat| stat == self))
    }
}

impl Step {
    pub(crate) fn of(id: StepId) -> Self {
        BUILT_IN_STEPS.get(id.get() as usize - 1).map_or(Self::Custom, |&(_, step)| step)
    }
}

bitflags::bitflags! {
    /// A set of steps. A bit stands for a position in the pipeline, so walking the bits keeps the pipeline's order.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Steps: u32 {
        const _ = !0;
    }
}

const _: () = assert!(limits::PIPELINE_STEPS <= u32::BITS as usize);

impl Steps {
    pub(crate) fn at(position: usize) -> Self {
        Self::from_bits_retain(1 << position)
    }

    /// Takes out the earliest position.
    pub(crate) fn pop(&mut self) -> Option<usize> {
        let bits = NonZeroU32::new(self.bits())?;
        *self = Self::from_bits_retain(bits.get() & (bits.get() - 1));
        Some(bits.trailing_zeros() as usize)
    }

    /// Takes out all that come before the first which is not among `allowed`.
    pub(crate) fn pop_while(&mut self, allowed: Self) -> Self {
        let others = self.difference(allowed).bits();
        let taken = *self & Self::from_bits_retain(!others & others.wrapping_sub(1));
        *self = self.difference(taken);
        taken
    }
}

pub(crate) struct Pipeline {
    order: Vec<StepId>,
    steps: [Step; limits::PIPELINE_STEPS],
    /// By id, from 0; empty for a built-in step that the pipeline lacks.
    by_id: [Steps; 1 + limits::STEPS],
    pub all: Steps,
    pub custom: Steps,
    /// The steps that depend on the source's stats, not the target's.
    pub of_source: Steps,
    /// The steps that still run once the amount is 0.
    at_zero: Steps,
    /// The steps that, without hooks, only work out a new amount.
    pub arithmetic: Steps,
    /// For each arithmetic step, the longest row of arithmetic steps around it that are in the default order.
    stretches: [Steps; limits::PIPELINE_STEPS],
    /// In most pipelines it is the only one.
    first_stretch: Steps,
    pub skipped_by_triggers: Steps,
    /// The steps that have scaled a hit that landed, so that a share of it must not meet them again.
    pub skipped_by_shares: Steps,
}

impl Pipeline {
    /// Whether this step has anything to do.
    #[inline(always)]
    pub(crate) fn runs(&self, step: Steps, has_damage: bool) -> bool {
        has_damage || self.at_zero.intersects(step)
    }

    pub(crate) fn new(order: Vec<StepId>) -> Self {
        let mut steps = [Step::Custom; limits::PIPELINE_STEPS];
        let mut by_id = [Steps::empty(); _];
        let (mut all, mut custom) = (Steps::empty(), Steps::empty());
        for (position, &id) in order.iter().enumerate() {
            steps[position] = Step::of(id);
            by_id[id.get() as usize] = Steps::at(position);
            all |= Steps::at(position);
            custom |= Steps::at(position).when(Step::of(id) == Step::Custom);
        }
        let mut pipeline = Self {
            order,
            steps,
            by_id,
            all,
            custom,
            of_source: Steps::empty(),
            at_zero: Steps::empty(),
            arithmetic: Steps::empty(),
            stretches: [Steps::empty(); _],
            first_stretch: Steps::empty(),
            skipped_by_triggers: Steps::empty(),
            skipped_by_shares: Steps::empty(),
        };
        pipeline.of_source = pipeline.set(&[StepId::BOOST, StepId::CRITICAL]);
        pipeline.at_zero = pipeline.set(&[StepId::MODIFIER, StepId::INVULNERABILITY, StepId::EVADE]) | custom;
        let guards = [StepId::INVULNERABILITY, StepId::EVADE, StepId::BLOCK, StepId::DEFENSE, StepId::SHIELD];
        pipeline.arithmetic = all.difference(pipeline.set(&guards) | custom);
        let arithmetic = pipeline.order.iter().zip(0..).filter(|it| pipeline.arithmetic.intersects(Steps::at(it.1)));
        for stretch in Vec::from_iter(arithmetic).chunk_by(|earlier, later| earlier.0 < later.0) {
            let steps = stretch.iter().map(|it| Steps::at(it.1)).collect();
            stretch.iter().for_each(|it| pipeline.stretches[it.1] = steps);
        }
        pipeline.first_stretch = pipeline.stretches.into_iter().find(|it| !it.is_empty()).unwrap_or_default();
        pipeline.skipped_by_triggers = pipeline.set(&[StepId::CRITICAL, StepId::EVADE, StepId::BLOCK]);
        pipeline.skipped_by_shares =
            pipeline.set(&[StepId::BOOST, StepId::DEFENSE, StepId::ARMOR, StepId::RESISTANCE, StepId::VULNERABILITY]);
        pipeline
    }

    /// Takes the earliest out of these arithmetic steps, with all after it that keep to the default order. Such a stretch runs
    /// as straight code, with no jump for each step.
    #[inline(always)]
    pub(crate) fn take_stretch(&self, steps: &mut Steps) -> Option<Steps> {
        debug_assert!(self.arithmetic.contains(*steps));
        let (earliest, mut stretch) = (NonZeroU32::new(steps.bits())?, *steps & self.first_stretch);
        if seldom(stretch.is_empty()) {
            stretch = *steps & self.stretches[earliest.trailing_zeros() as usize];
        }
        *steps = steps.difference(stretch);
        Some(stretch)
    }

    pub(crate) fn order(&self) -> &[StepId] {
        &self.order
    }

    pub(crate) fn step_at(&self, position: usize) -> Step {
        self.steps[position]
    }

    /// The set of just this step; empty if the pipeline lacks it.
    pub(crate) fn only(&self, id: StepId) -> Steps {
        self.by_id[id.get() as usize]
    }

    pub(crate) fn has(&self, id: StepId) -> bool {
        !self.only(id).is_empty()
    }

    /// Whether it has every built-in step.
    pub(crate) fn is_complete(&self) -> bool {
        self.all.difference(self.custom).bits().count_ones() as usize == BUILT_IN_STEPS.len()
    }

    /// The steps that do nothing while certain stats have their built-in values, where `picks` one of those stats.
    pub(crate) fn reading(&self, picks: impl Fn(StatId) -> bool) -> Steps {
        WAKING.iter().filter(|it| picks(it.1)).map(|it| self.only(it.0)).collect()
    }

    pub(crate) fn set(&self, ids: &[StepId]) -> Steps {
        ids.iter().map(|&id| self.only(id)).collect()
    }
}
