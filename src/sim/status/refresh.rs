//! What a refresh does where that is more, or less, than a restart of the countdown.

use crate::base::Time;
use crate::model::Application;
use crate::rules::Refresh;
use crate::store::Store;

impl Refresh {
    /// The new time left, or `None` if the old countdown goes on. [`Time::NEVER`] counts as infinite. Under `longest`,
    /// `new` is not the shorter.
    fn countdown(self, left: Time, new: Time) -> Option<Time> {
        match self {
            Self::Keep => None,
            _ if new == Time::NEVER => Some(new),
            Self::Extend if left == Time::NEVER => None,
            Self::Reset | Self::Longest => Some(new),
            Self::Extend => Some(left + new),
            Self::Pandemic => Some(new + left.min(new.ratio(3, 10))),
        }
    }
}

impl Store {
    /// Under `longest`, an application that is shorter than the time left adds its stacks, and leaves the instance its own
    /// source and numbers. Otherwise a brief strong one would borrow a long one's time.
    #[inline(never)]
    pub(super) fn outlast(&mut self, slot: u32, application: &Application, duration: Time) {
        let status = &self.rules.statuses[application.status];
        let stacks = self.instances[slot].stacks_after(application, status.most_stacks());
        if status.is_detailed() {
            // More stacks make a shield larger, which must not show what it has refilled beyond its old size.
            let (left, grows) =
                (self.shield_left(slot), status.shield.is_some() && stacks > self.instances[slot].stacks);
            let details = self.instances.decline_numbers(slot, duration);
            if grows {
                details.shield = details.shield.set(left, self.clock.now);
            }
            self.restart_tick(slot);
        }
        self.instances[slot].stacks = stacks;
    }

    /// Corrects a countdown that has just been restarted. `expires` and `duration` are what the instance had before.
    pub(super) fn refresh_timers(&mut self, slot: u32, expires: Time, duration: Time) {
        let (now, state) = (self.clock.now, &mut self.instances[slot]);
        let left = state.time_until(expires, now).unwrap_or(Time::NEVER);
        let policy = self.rules.statuses[state.status].options.refresh;
        let countdown = policy.countdown(left, state.duration);
        (state.expires, state.duration) =
            countdown.map_or((expires, duration), |time| (state.count_down(time, now), time));
        if countdown.is_some() {
            self.instances.details_mut(slot).refreshed_after = self.jobs.signals_sent;
        }
        self.restart_tick(slot);
    }

    /// Does what `tick.restart` says, and sets the timer.
    fn restart_tick(&mut self, slot: u32) {
        if self.rules.statuses[self.instances[slot].status].options.tick_restart {
            let (since_tick, state) = (self.time_since_tick(slot), &mut self.instances[slot]);
            state.next_tick = state.count_down(state.interval, self.clock.now);
            let between_ticks = since_tick + state.interval;
            self.instances.details_mut(slot).between_ticks = between_ticks;
        }
        self.reset_timer(slot);
    }
}
