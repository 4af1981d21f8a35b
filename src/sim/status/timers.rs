//! When instances tick and expire, and pausing that. Each has one timer, for whichever of the two comes first.

use crate::base::{Deadline, Phase, Time, Wheel};
use crate::model::Reason;
use crate::rules::InstanceFlags;
use crate::store::{InstanceState, Store};
use crate::world::World;

impl InstanceState {
    pub(crate) fn deadline(&self) -> Deadline {
        if self.is_still() { Deadline::new(Time::NEVER, Phase::Tick, self.age) } else { self.running_deadline() }
    }

    fn running_deadline(&self) -> Deadline {
        if self.next_tick <= self.expires {
            Deadline::new(self.next_tick, Phase::Tick, self.age)
        } else {
            Deadline::new(self.expires, Phase::Expiry, self.age)
        }
    }

    /// Whether a timer of the phase of ticks finds a tick due.
    #[inline(always)]
    pub(super) fn ticks_at(&self, moment: Time) -> bool {
        debug_assert!(!self.is_still(), "it has no timer");
        self.next_tick == moment && self.expires >= moment
    }

    /// Puts the next tick an interval after the one that has fallen due.
    #[inline(always)]
    pub(super) fn move_on(&mut self, wheel: &mut Wheel) {
        self.next_tick = self.next_tick + self.interval;
        wheel.set_again(self.timer, self.running_deadline());
    }

    /// What `expires` or `next_tick` holds for a countdown of `time` that starts now.
    pub(crate) fn count_down(&self, time: Time, now: Time) -> Time {
        if self.is_still() || time == Time::NEVER { time } else { now + time }
    }
}

impl World {
    #[inline(always)]
    pub(crate) fn run_status_timer(&mut self, slot: u32, deadline: Deadline) {
        let state = &mut self.store.instances[slot];
        if deadline.phase() != Phase::Tick || !state.ticks_at(deadline.moment) {
            return self.expire_or_wait(slot, deadline);
        }
        state.move_on(&mut self.store.clock.wheel);
        let (owner, flags) = (self.store.entities.at(state.owner), state.flags);
        if flags.intersects(InstanceFlags::DETAILED) {
            self.run_detailed_tick(owner, slot);
        } else if self.store.entities[owner].alive {
            self.run_tick(owner, slot, |whole| whole, None);
        }
    }

    #[inline(never)]
    fn expire_or_wait(&mut self, slot: u32, deadline: Deadline) {
        let (state, owner) = (&self.store.instances[slot], self.store.entities.at(self.store.instances[slot].owner));
        if deadline != state.deadline() {
            self.store.reset_timer(slot);
        } else if state.flags.intersects(InstanceFlags::DETAILED) {
            self.run_out(owner, slot);
        } else {
            self.store.end_instance(owner, slot, Reason::Expired);
        }
    }
}

impl Store {
    /// To be called when the instance's deadline has moved.
    pub(crate) fn reset_timer(&mut self, slot: u32) {
        self.clock.wheel.set(self.instances[slot].timer, self.instances[slot].deadline());
    }
}
