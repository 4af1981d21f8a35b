//! Bringing into the cache what the next few requests or timers will read.
//!
//! Within a hit or a tick, each cache miss waits for the one before. Asked for early, they overlap. Any number may stand for a
//! slot here.

use std::slice::from_ref;

use crate::base::{Wheel, prefetch_at};
use crate::rules::StatusFlags;
use crate::store::{Entities, InstanceState, Instances, Store};

#[inline(always)]
fn prefetch<T>(value: &T) {
    prefetch_at(from_ref(value), 0);
}

impl InstanceState {
    /// Its first, middle and last bytes, and so each of its cache lines.
    #[inline(always)]
    fn prefetch(&self) {
        prefetch(&self.generation);
        prefetch(&self.credit);
        prefetch(&self.interval);
    }
}

#[inline(always)]
pub(crate) fn read_ahead_for_timers(wheel: &mut Wheel, instances: &Instances, entities: &Entities) {
    #[inline(never)]
    fn read([near, far]: [impl Iterator<Item = u32>; 2], instances: &Instances, entities: &Entities) {
        far.filter_map(|slot| instances.arena.peek(slot)).for_each(InstanceState::prefetch);
        for state in near.filter_map(|slot| instances.arena.peek(slot)) {
            entities.vitals.prefetch(state.owner);
            if state.expires <= state.next_tick {
                entities.prefetch_profile(state.owner);
            }
        }
    }
    if let Some(slots) = wheel.upcoming() {
        read(slots, instances, entities);
    }
}

impl Entities {
    #[inline(always)]
    pub(crate) fn prefetch(&self, slot: u32) {
        self.vitals.prefetch(slot);
        self.prefetch_profile(slot);
    }
}

impl Store {
    /// It reads the entity's profile.
    #[inline(always)]
    pub(crate) fn prefetch_oldest_instance(&self, slot: u32) {
        let oldest = self.entities.peek_profile(slot).and_then(|profile| profile.held.first());
        oldest.and_then(|held| self.instances.arena.peek(held.slot)).into_iter().for_each(InstanceState::prefetch);
    }

    /// Most hits read no instance, so it leaves those out if the first target looks plain.
    pub(crate) fn read_ahead_for_hits(&self, slots: impl Iterator<Item = u32> + Clone) {
        let sought = StatusFlags::CONDITIONAL | StatusFlags::SHIELD | StatusFlags::TRIGGERS;
        let first = slots.clone().next().and_then(|slot| self.entities.vitals.peek(slot));
        if first.is_some_and(|first| first.status_flags.intersects(sought)) {
            slots.clone().for_each(|slot| self.prefetch_oldest_instance(slot));
        }
        if self.rules.combat.recent_damage > 0 {
            let extras = slots.filter_map(|slot| self.entities.peek_profile(slot)?.extras.as_deref());
            extras.clone().for_each(|extras| prefetch(&extras.hits_taken));
            // The next hit takes the place of the oldest.
            for oldest in extras.filter_map(|extras| extras.recent.front()) {
                prefetch(&oldest.sequence);
                prefetch(&oldest.hit.credit);
                prefetch(&oldest.hit.result.dealt);
            }
        }
    }
}
