//! Heals, and the two things that heal by themselves: regeneration and lifesteal.

mod lifesteal;
mod regeneration;

use crate::error::Range;
use crate::words::setters;
use crate::{Amount, Entity, EntityHealed, Event, HealSourceId, Kinds, Party, Result, StatId, World};

/// A request to heal.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Heal {
    /// Who is healed.
    pub target: Entity,
    /// Before hooks and modifiers.
    pub amount: Amount,
    /// Who heals. Its `healing_dealt` counts.
    pub source: Option<Entity>,
    /// The kind of healing.
    pub heal_source: Option<HealSourceId>,
}

impl Heal {
    /// A heal from no source.
    #[inline]
    pub fn new(target: Entity, amount: impl Into<Amount>) -> Self {
        Self { target, amount: amount.into(), source: None, heal_source: None }
    }

    setters! { source: Entity, heal_source: HealSourceId }
}

/// A heal as a PreHeal hook sees it. Only changes to `amount` and `cancel` count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PreHeal {
    /// Who is healed.
    pub target: Party,
    /// Who heals.
    pub source: Option<Party>,
    /// The kind of healing.
    pub heal_source: Option<HealSourceId>,
    /// Before the modifiers. A hook that leaves it negative is ignored, with a warning.
    pub amount: Amount,
    /// Set it to drop the heal, which then reaches no later hook and raises nothing.
    pub cancel: bool,
}

crate::words! {
    /// What came of a heal.
    #[non_exhaustive]
    pub enum HealOutcome {
        /// It landed, even if none of it fitted.
        Healed = "healed",
        /// The target is dead.
        Dead = "dead",
        /// A hook cancelled it.
        Cancelled = "cancelled",
    }
}

/// The result of a heal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HealResult {
    /// What came of it.
    pub outcome: HealOutcome,
    /// After hooks, modifiers and rounding.
    pub amount: Amount,
    /// The part that fitted.
    pub healed: Amount,
    /// The rest.
    pub overheal: Amount,
}

impl World {
    /// Heals an entity. The dead are not healed, and raise nothing.
    #[inline]
    pub fn heal(&mut self, heal: &Heal) -> Result<HealResult> {
        self.change(|world| {
            world.entities.check_authority("target", heal.target)?;
            world.entities.check_source(heal.source)?;
            world.rules.names.check("heal_source", heal.heal_source)?;
            Range::NotNegative.check("amount", heal.amount)?;
            Ok(world.resolve_heal(heal, true, &mut Amount::default()))
        })
    }

    /// Without `announce`, it has no PreHeal and no EntityHealed.
    pub(crate) fn resolve_heal(&mut self, heal: &Heal, announce: bool, carry: &mut Amount) -> HealResult {
        self.resolve_heal_inline(heal, announce, carry)
    }

    #[inline(always)]
    fn resolve_heal_inline(&mut self, heal: &Heal, announce: bool, carry: &mut Amount) -> HealResult {
        let nothing =
            |outcome| HealResult { outcome, amount: Amount::ZERO, healed: Amount::ZERO, overheal: Amount::ZERO };
        let &Heal { target, source, heal_source, .. } = heal;
        if !self.entities[target].alive {
            return nothing(HealOutcome::Dead);
        }
        let mut amount = heal.amount;
        if announce && self.wants(target, Kinds::PRE_HEAL) {
            let Some(hooked) = self.run_pre_heal_hooks(&{ *heal }) else { return nothing(HealOutcome::Cancelled) };
            amount = hooked;
        }
        if amount.is_positive() {
            amount = self.rules.combat.healing_rounding.with_carry(self.modify_heal(heal, amount), carry);
        }
        let health = self.entities[target].health;
        let healed = amount.min(self.stats(target)[StatId::MAX_HEALTH] - health);
        let overheal = amount - healed;
        self.move_health(target, health + healed);
        if announce {
            self.raise(target, Kinds::ENTITY_HEALED, move |world| {
                let source = source.map(|source| world.entities.party(source));
                Event::EntityHealed(EntityHealed { source, heal_source, amount, healed, overheal })
            });
        }
        HealResult { outcome: HealOutcome::Healed, amount, healed, overheal }
    }

    #[inline(always)]
    fn modify_heal(&self, heal: &Heal, amount: Amount) -> Amount {
        let (target, kind) = (self.stats(heal.target), self.rules.heal_sources.of(heal.heal_source));
        let flat = (amount + target[StatId::HEALING_FLAT] + target.optional(kind.flat_stat)).at_least_zero();
        let scaled = flat * self.source_stats(heal.source)[StatId::HEALING_DEALT] * target[StatId::HEALING_TAKEN];
        kind.percent_stat.map_or(scaled, |stat| scaled.raised_by_percent(target[stat]))
    }
}
