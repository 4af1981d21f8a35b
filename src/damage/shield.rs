//! The `shield` step.

use std::cmp::Reverse;

use super::Strike;
use crate::rules::Traits;
use crate::{Amount, Reason, Time, World};

/// Sorts shields into the order in which they soak.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    priority: Reverse<Amount>,
    remaining: Time,
    /// Its place among its owner's shields, oldest first.
    age: usize,
    slot: u32,
}

impl World {
    /// Shields soak in order of higher priority, sooner expiry, then age.
    pub(super) fn soak(&mut self, mut damage: Amount, strike: &mut Strike<'_>) -> Amount {
        let mut shields = std::mem::take(&mut self.damage.shields);
        shields.clear();
        shields.extend(self.held_with(strike.hit.target, Traits::SHIELD).enumerate().filter_map(|(age, held)| {
            let shield = self.rules.statuses[held.status()].shield.as_ref()?;
            let covers = |tags: &Vec<_>| strike.has_any_tag(&self.rules, tags);
            let remaining = self.instances[held.slot].remaining(self.clock.now).unwrap_or(Time::NEVER);
            let rank = Rank { priority: Reverse(shield.priority), remaining, age, slot: held.slot };
            shield.absorbs.as_ref().is_none_or(covers).then_some(rank)
        }));
        shields.sort_unstable();
        shields.retain(|rank| {
            if !damage.is_positive() {
                return false;
            }
            let (soaked, used_up) = self.strike_shield(rank.slot, damage);
            damage -= soaked;
            strike.result.absorbed += soaked;
            used_up
        });
        strike.used_up_shields = !shields.is_empty();
        self.damage.shields = shields;
        damage
    }

    #[inline(always)]
    pub(super) fn end_used_up_shields(&mut self, strike: &Strike<'_>) {
        if strike.used_up_shields {
            self.end_shields_in_hand(strike);
        }
    }

    #[inline(never)]
    fn end_shields_in_hand(&mut self, strike: &Strike<'_>) {
        self.damage.shields.sort_unstable_by_key(|rank| rank.slot);
        self.end_statuses(strike.hit.target, Reason::Depleted, |world, held| {
            world.damage.shields.binary_search_by_key(&held.slot, |rank| rank.slot).is_ok()
        });
    }
}
