//! What makes up a stat, for tooltips and debugging.

use super::modifiers::Effects;
use crate::{Amount, Entity, Instance, Op, Result, StatId, StatusId, World};

/// Where a modifier comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// An instance of a status.
    Status(StatusId, Instance),
    /// The modifier set under this key.
    Set(u64),
}

/// One modifier on a stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contribution {
    /// Where it comes from.
    pub origin: Origin,
    /// How it changes the stat.
    pub op: Op,
    /// By how much, after potency and stacks.
    pub value: Amount,
    /// It has a condition, so it can count only during a hit.
    pub conditional: bool,
    /// It is in the stat's value. Otherwise it is conditional, outranked in its group, or displaced by an override.
    pub counts: bool,
}

/// What makes up a stat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakdown {
    /// Its base.
    pub base: Amount,
    /// Its modifiers, oldest first.
    pub modifiers: Vec<Contribution>,
    /// Its value, within its bounds.
    pub value: Amount,
}

impl World {
    /// A stat's base, and each modifier on it with whether it counts.
    pub fn breakdown(&self, entity: Entity, stat: StatId) -> Result<Breakdown> {
        let (base, value, mut effects) = (self.base_stat(entity, stat)?, self.stats(entity)[stat], Effects::default());
        self.gather_effects(entity, stat, &mut effects);
        effects.apply_to(base);
        let modifiers = effects.all.iter().map(|it| Contribution {
            origin: it.origin,
            op: it.op,
            value: it.whole(),
            conditional: it.conditional,
            counts: it.counts,
        });
        Ok(Breakdown { base, modifiers: modifiers.collect(), value })
    }
}
