//! `(base + sum of add) × max(0, 1 + sum of percent / 100) × product of multiply`, unless an `override` replaces it.

use std::cmp::Reverse;
use std::num::NonZeroU32;

use crate::rules::{Modifier, Op, Traits};
use crate::{Amount, Entity, StatId, World};

/// One instance's modifier, after potency.
#[derive(Clone, Copy)]
struct Term {
    op: Op,
    /// For `multiply`, the factor of one stack. Otherwise the whole effect.
    value: Amount,
    stacks: u32,
    /// It is in no group, or is the strongest in its group.
    counts: bool,
}

impl Term {
    fn new(modifier: &Modifier, potency: Amount, stacks: u32) -> Self {
        let value = match modifier.op {
            Op::Add | Op::Percent => modifier.value * potency.times(stacks),
            Op::Multiply => (Amount::ONE + (modifier.value - Amount::ONE) * potency).at_least_zero(),
            Op::Override => modifier.value,
        };
        Self { op: modifier.op, value, stacks, counts: modifier.group.is_none() }
    }

    fn multiply(self, mut amount: Amount) -> Amount {
        for _ in 0..self.stacks {
            let next = amount * self.value;
            // Rounding or saturation always stops it moving, which bounds the work for any number of stacks.
            if next == amount {
                break;
            }
            amount = next;
        }
        amount
    }

    fn distance_from_no_effect(self) -> Amount {
        if self.op == Op::Multiply { (self.multiply(Amount::ONE) - Amount::ONE).abs() } else { self.value.abs() }
    }
}

/// The modifiers on one stat, oldest first. Kept between uses for its room.
#[derive(Default)]
pub(super) struct Terms {
    all: Vec<Term>,
    /// Sorts each group together, strongest first, then oldest.
    grouped: Vec<(NonZeroU32, Reverse<Amount>, usize)>,
}

impl Terms {
    fn clear(&mut self) {
        self.all.clear();
        self.grouped.clear();
    }

    fn push(&mut self, modifier: &Modifier, potency: Amount, stacks: u32) {
        let term = Term::new(modifier, potency, stacks);
        if let Some(group) = modifier.group {
            self.grouped.push((group, Reverse(term.distance_from_no_effect()), self.all.len()));
        }
        self.all.push(term);
    }

    fn apply_to(&mut self, base: Amount) -> Amount {
        self.grouped.sort_unstable();
        for group in self.grouped.chunk_by(|a, b| a.0 == b.0) {
            self.all[group[0].2].counts = true;
        }
        let counting = |op| self.all.iter().filter(move |term| term.op == op && term.counts);
        if let Some(newest) = counting(Op::Override).next_back() {
            return newest.value;
        }
        let sum = |op| counting(op).map(|term| term.value).sum::<Amount>();
        let value = (base + sum(Op::Add)).raised_by_percent(sum(Op::Percent));
        counting(Op::Multiply).fold(value, |value, term| term.multiply(value))
    }
}

impl World {
    pub(super) fn work_out(&mut self, entity: Entity, stat: StatId) -> Amount {
        let base = self.base(entity, stat);
        let terms = &mut self.sheets.terms;
        terms.clear();
        for held in self.entities.record(entity).held.iter().filter(|held| held.traits.intersects(Traits::MODIFIES)) {
            let (instance, modifiers) = (&self.instances[held.slot], &self.rules.statuses[held.status()].modifiers);
            let first = modifiers.partition_point(|modifier| modifier.stat < stat);
            for modifier in modifiers[first..].iter().take_while(|modifier| modifier.stat == stat) {
                terms.push(modifier, instance.potency, instance.stacks);
            }
        }
        stat.bound(terms.apply_to(base))
    }
}
