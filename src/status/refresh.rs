//! What a refresh does to the timers, where the rules ask for more than a restart of the countdown.

use crate::rules::Refresh;
use crate::{Time, World};

impl Refresh {
    /// The new time left, or `None` if the old countdown goes on. [`Time::NEVER`] counts as infinite.
    fn countdown(self, left: Time, new: Time) -> Option<Time> {
        match self {
            Self::Keep => None,
            Self::Longest if left > new => None,
            _ if new == Time::NEVER => Some(new),
            Self::Extend if left == Time::NEVER => None,
            Self::Reset | Self::Longest => Some(new),
            Self::Extend => Some(left + new),
            Self::Pandemic => Some(new + left.min(new.ratio(3, 10))),
        }
    }
}

impl World {
    /// Corrects a countdown that has just been restarted. `expires` and `duration` are what the instance had before.
    pub(super) fn refresh_timers(&mut self, slot: u32, expires: Time, duration: Time) {
        let (now, since_tick) = (self.clock.now, self.time_since_tick(slot));
        let state = &mut self.instances[slot];
        let options = &self.rules.statuses[state.status].options;
        let left = state.time_until(expires, now).unwrap_or(Time::NEVER);
        (state.expires, state.duration) = match options.refresh.countdown(left, state.duration) {
            Some(time) => (state.count_down(time, now), time),
            None => (expires, duration),
        };
        if options.tick_restart {
            state.next_tick = state.count_down(state.interval, now);
            self.instances.details_mut(slot).between_ticks = since_tick + state.interval;
        }
        self.reset_timer(slot);
    }
}
