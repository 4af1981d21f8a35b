//! The `shield` step.

use std::cmp::Reverse;

use super::Strike;
use crate::rules::Traits;
use crate::status::Crowd;
use crate::{Amount, Reason, Time, World};

/// Sorts shields into the order in which they soak.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    priority: Reverse<Amount>,
    expiry: Time,
    age: u64,
    slot: u32,
}

impl World {
    /// Shields soak in order of higher priority, sooner expiry, then age.
    pub(crate) fn shield_rank(&self, slot: u32, expiry: Time) -> Rank {
        let priority = self.shield_rule(slot).map_or(Amount::ZERO, |shield| shield.priority);
        Rank { priority: Reverse(priority), expiry, age: self.instances[slot].age, slot }
    }

    /// Among them are all the shields that the hit reaches.
    fn gather_shields(&self, damage: Amount, strike: &Strike<'_>, shields: &mut Vec<Rank>) {
        let covers = |&slot: &u32| {
            let absorbs = self.shield_rule(slot).and_then(|shield| shield.absorbs.as_ref());
            absorbs.is_none_or(|tags| strike.has_any_tag(&self.rules, tags))
        };
        let rank = |slot| self.shield_rank(slot, self.instances[slot].remaining(self.clock.now).unwrap_or(Time::NEVER));
        shields.clear();
        if let Some(in_order) = self.crowd(strike.hit.target).and_then(Crowd::shields) {
            let mut left = damage;
            for slot in in_order.iter().copied().filter(covers) {
                shields.push(rank(slot));
                left -= self.shield_left(slot);
                if !left.is_positive() {
                    break;
                }
            }
        } else {
            let all = self.held_with(strike.hit.target, Traits::SHIELD).map(|held| held.slot);
            shields.extend(all.filter(covers).map(rank));
        }
    }

    pub(super) fn soak(&mut self, mut damage: Amount, strike: &mut Strike<'_>) -> Amount {
        let mut shields = std::mem::take(&mut self.damage.shields);
        self.muster(strike.hit.target);
        self.gather_shields(damage, strike, &mut shields);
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
        let (mut shields, target) = (std::mem::take(&mut self.damage.shields), strike.hit.target);
        shields.sort_unstable_by_key(|rank| rank.age);
        let ended = shields.iter().map(|rank| self.detach_one(target, rank.slot, Reason::Depleted)).collect();
        self.damage.shields = shields;
        self.settle_statuses(target, Traits::NONE, ended);
    }
}
