//! `(base + sum of add) × max(0, 1 + sum of percent / 100) × product of multiply`, unless an `override` replaces it.

use std::cmp::Reverse;

use crate::rules::{Group, Magnitude, ModifierRule, Traits};
use crate::{Amount, Entity, Op, Origin, StatId, World};

/// Tells one modifier from all others: the age of its instance or set, and its index there. It sorts oldest first.
pub(super) type Seniority = (u64, usize);

/// One modifier of an instance or a set, after potency.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub origin: Origin,
    seniority: Seniority,
    pub op: Op,
    /// For `multiply`, the factor of one stack. Otherwise the whole effect.
    value: Amount,
    stacks: u32,
    group: Option<Group>,
    pub conditional: bool,
    /// Its condition holds, and it is neither outranked in its group nor displaced by an override.
    pub counts: bool,
}

impl Effect {
    fn multiply(&self, mut amount: Amount) -> Amount {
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

    /// After potency and stacks.
    pub(super) fn whole(&self) -> Amount {
        if self.op == Op::Multiply { self.multiply(Amount::ONE) } else { self.value }
    }

    fn distance_from_no_effect(&self) -> Amount {
        (self.whole() - if self.op == Op::Multiply { Amount::ONE } else { Amount::ZERO }).abs()
    }
}

/// The modifiers on one stat. Kept between uses for its room.
#[derive(Default)]
pub(super) struct Effects {
    /// Oldest first.
    pub all: Vec<Effect>,
    /// Sorts each group together, strongest first, then oldest.
    grouped: Vec<(Group, Reverse<Amount>, usize)>,
}

impl Effects {
    /// Decides which count, and gives the value before its bounds.
    pub(super) fn apply_to(&mut self, base: Amount) -> Amount {
        self.all.sort_unstable_by_key(|effect| effect.seniority);
        if let Some(newest) = self.all.iter().rposition(|effect| effect.op == Op::Override && effect.counts) {
            self.all.iter_mut().enumerate().for_each(|(index, effect)| effect.counts = index == newest);
            return self.all[newest].value;
        }
        self.grouped.clear();
        let competing = self.all.iter().enumerate().filter(|(_, effect)| effect.counts);
        self.grouped.extend(
            competing.filter_map(|(index, it)| Some((it.group?, Reverse(it.distance_from_no_effect()), index))),
        );
        self.grouped.sort_unstable();
        for outranked in self.grouped.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            self.all[outranked[1].2].counts = false;
        }
        let counting = |op| self.all.iter().filter(move |effect| effect.op == op && effect.counts);
        let sum = |op| counting(op).map(|effect| effect.value).sum::<Amount>();
        let value = (base + sum(Op::Add)).raised_by_percent(sum(Op::Percent));
        counting(Op::Multiply).fold(value, |value, effect| effect.multiply(value))
    }
}

/// The part of a list sorted by stat that is on one stat, with indices.
pub(super) fn on_stat(modifiers: &[ModifierRule], stat: StatId) -> impl Iterator<Item = (usize, &ModifierRule)> {
    let first = modifiers.partition_point(|modifier| modifier.stat < stat);
    (first..).zip(modifiers[first..].iter().take_while(move |modifier| modifier.stat == stat))
}

impl World {
    /// Gathers the modifiers on a stat. Of those with a condition, the ones in `holding`, which is sorted, may count.
    pub(super) fn gather_effects(&self, entity: Entity, stat: StatId, holding: &[Seniority], effects: &mut Effects) {
        effects.all.clear();
        let mut push = |origin, seniority, modifier: &ModifierRule, results: &[Amount], potency: Amount, stacks| {
            let size = match modifier.value {
                Magnitude::Fixed(size) => size,
                Magnitude::Result(index) => results[index],
            };
            let value = match modifier.op {
                Op::Add | Op::Percent => size * potency.times(stacks),
                Op::Multiply => (Amount::ONE + (size - Amount::ONE) * potency).at_least_zero(),
                Op::Override => size,
            };
            let conditional = modifier.when.is_some();
            let counts = !conditional || holding.binary_search(&seniority).is_ok();
            effects.all.push(Effect {
                origin,
                seniority,
                op: modifier.op,
                value,
                stacks,
                group: modifier.group,
                conditional,
                counts,
            });
        };
        for held in self.held_with(entity, Traits::MODIFIES) {
            for (index, modifier) in on_stat(&self.rules.statuses[held.status()].modifiers, stat) {
                let (state, results) = (&self.instances[held.slot], self.instances.results(held.slot));
                let origin = Origin::Status(held.status(), self.instances.handle(held.slot));
                push(origin, (state.age, index), modifier, results, state.potency, state.stacks);
            }
        }
        for set in &self.entities.extras(entity).sets {
            for (index, modifier) in on_stat(&set.modifiers, stat) {
                push(Origin::Set(set.key), (set.age, index), modifier, &[], Amount::ONE, 1);
            }
        }
    }

    pub(super) fn work_out(&mut self, entity: Entity, stat: StatId, holding: &[Seniority]) -> Amount {
        let mut effects = std::mem::take(&mut self.sheets.effects);
        self.gather_effects(entity, stat, holding, &mut effects);
        let value = self.rules.bound(stat, effects.apply_to(self.base(entity, stat)));
        self.sheets.effects = effects;
        value
    }
}
