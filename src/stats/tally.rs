//! The modifiers of a [crowd](crate::status::Crowd), kept so that working out a stat need not visit them all.
//!
//! Those that only add are summed as they come and go, and of a group or of the overrides only the best is visited. Each
//! product is rounded, so those that multiply must all be visited, in order.

use std::cmp::Reverse;

use super::modifiers::{Effect, Effects, Seniority};
use crate::rules::Group;
use crate::sorted_map::{SortedMap, sort_in};
use crate::{Amount, Entity, Op, StatId, World};

/// In millionths.
#[derive(Clone, Copy, Default)]
struct Sums {
    add: i128,
    percent: i128,
    /// Of their sizes, without signs.
    size: i128,
}

/// Which modifiers on a stat compete, so that no more than one of them can count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contest {
    Overrides,
    Group(Group),
}

/// A modifier that is not summed. Each contest's winner sorts first in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    stat: StatId,
    contest: Option<Contest>,
    strength: Reverse<(i64, usize)>,
    seniority: Seniority,
    slot: u32,
}

impl Entry {
    fn new(stat: StatId, slot: u32, effect: &Effect) -> Self {
        let (contest, strength) = match effect.group {
            _ if effect.conditional => (None, (0, 0)),
            _ if effect.op == Op::Override => {
                (Some(Contest::Overrides), (effect.seniority.0 as i64, effect.seniority.1))
            }
            Some(group) => (Some(Contest::Group(group)), (effect.distance_from_no_effect().millionths(), 0)),
            None => (None, (0, 0)),
        };
        Self { stat, contest, strength: Reverse(strength), seniority: effect.seniority, slot }
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    sums: SortedMap<StatId, Sums>,
    /// Sorted.
    entries: Vec<Entry>,
}

fn size(effect: &Effect) -> i128 {
    if matches!(effect.op, Op::Add | Op::Percent) { effect.value.abs().millionths().into() } else { 0 }
}

impl Tally {
    pub(crate) fn clear(&mut self) {
        self.sums.clear();
        self.entries.clear();
    }

    /// Takes in an instance's modifiers, or takes them out.
    pub(crate) fn file(&mut self, world: &World, slot: u32, joins: bool) {
        for (index, rule) in world.rules.statuses[world.instances[slot].status].modifiers.iter().enumerate() {
            let (effect, sign) = (world.effect_of(slot, index), if joins { 1 } else { -1 });
            let mut sums = self.sums.get(rule.stat).unwrap_or_default();
            let sum = match (rule.op, rule.group, rule.when) {
                (Op::Add, None, None) => &mut sums.add,
                (Op::Percent, None, None) => &mut sums.percent,
                _ => {
                    sort_in(&mut self.entries, Entry::new(rule.stat, slot, &effect), joins, |entry| entry);
                    continue;
                }
            };
            *sum += sign * i128::from(effect.value.millionths());
            sums.size += sign * size(&effect);
            self.sums.set(rule.stat, sums);
        }
    }

    /// Gathers the modifiers on a stat that can count. Gives `None` if a sum could saturate on its way, since its order
    /// would then matter.
    pub(super) fn gather(&self, world: &World, entity: Entity, stat: StatId, effects: &mut Effects) -> Option<()> {
        world.gather_from_sets(entity, stat, effects);
        let mut rest = &self.entries[self.entries.partition_point(|entry| entry.stat < stat)..];
        while let Some(first) = rest.first().filter(|entry| entry.stat == stat) {
            effects.all.push(world.effect_of(first.slot, first.seniority.1));
            let is_rival = |entry: &Entry| (entry.stat, entry.contest) == (stat, first.contest);
            rest = &rest[if first.contest.is_some() { rest.partition_point(is_rival) } else { 1 }..];
        }
        let sums = self.sums.get(stat).unwrap_or_default();
        let is_exact = sums.size + effects.all.iter().map(size).sum::<i128>() <= Amount::MAX.millionths().into();
        is_exact.then(|| effects.summed = [sums.add, sums.percent].map(|sum| Amount::from_millionths(sum as i64)))
    }
}
