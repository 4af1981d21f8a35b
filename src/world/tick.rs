//! Moving time forward. Work runs at its own moment, so the outcome is the same however time is cut into frames.

use super::World;
use crate::base::{Due, Error, ErrorKind, Phase, Result, Time, limits};
use crate::query::read_ahead_for_timers;

impl World {
    /// Resolves the queued hits, then moves the clock forward by `elapsed` and runs all that falls due, in time order.
    /// Notifications are delivered after each moment's work, with the clock at that moment.
    ///
    /// `elapsed` is at most [`limits::TICK`]. A handler cannot tick. Once [`limits::UNDRAINED`] notifications wait for a
    /// drain, it stops after that moment's work, and [owes](World::owed) the rest of its time to the next tick.
    pub fn tick(&mut self, elapsed: Time) -> Result<()> {
        self.store.log.check_idle("tick")?;
        let until = self.store.clock.now + elapsed + self.store.clock.owed;
        if elapsed > limits::TICK || until > limits::CLOCK {
            return Err(too_long(elapsed));
        }
        self.store.log.admit()?;
        (self.store.clock.owed, self.store.clock.is_cut_short) = (Time::ZERO, false);
        if self.run_until(until) {
            (self.store.clock.now, self.store.clock.running) = (until, None);
        } else if !self.store.clock.is_cut_short {
            self.store.clock.owed = until - self.store.clock.now;
        }
        self.store.log.chain.has_run_away = false;
        self.keep_up();
        Ok(())
    }

    /// The time that ticks were given and have not run, since they stopped to wait for a drain. The next tick runs it first,
    /// even one of 0.
    pub fn owed(&self) -> Time {
        self.store.clock.owed
    }

    /// How many ticks, expiries, regenerations and bounds of pools have fallen due, heard or not. `ww` counts them toward its limit of steps.
    #[doc(hidden)]
    pub fn timers_run(&self) -> u64 {
        self.store.clock.timers_run
    }

    /// For a handler: the tick in hand finishes this moment, and drops the rest of its time. `ww` ends a wait at a death with it.
    #[doc(hidden)]
    pub fn cut_tick_short(&mut self) {
        self.store.clock.is_cut_short = true;
    }

    /// Gives false if it stopped to wait for a drain, or was cut short.
    #[inline(always)]
    fn run_until(&mut self, until: Time) -> bool {
        if !self.resolve_queued_hits() || self.store.clock.is_cut_short {
            return false;
        }
        let mut next = self.store.clock.wheel.pop(until);
        while let Some(due) = next {
            read_ahead_for_timers(&mut self.store.clock.wheel, &self.store.instances, &self.store.entities);
            if let Some(due) = self.store.run_plain_ticks(due, until) {
                self.run(due);
            }
            self.finish_job();
            let mut horizon = until;
            if self.store.log.waiting() > 0 {
                horizon = self.store.clock.now;
                if self.store.log.is_crowded() && !self.end_moment() {
                    return false;
                }
            }
            next = self.store.clock.wheel.pop(horizon);
            if next.is_none() {
                self.store.clock.running = None;
                if !self.end_moment() || self.store.clock.is_cut_short {
                    return false;
                }
                next = self.store.clock.wheel.pop(until);
            }
        }
        true
    }

    /// Ends a moment, or a part of a crowded one. Gives whether the tick may go on.
    #[inline(always)]
    pub(super) fn end_moment(&mut self) -> bool {
        if self.store.log.waiting() > 0 {
            self.deliver_all(true);
        }
        !self.store.log.is_full()
    }

    fn run(&mut self, Due { deadline, owner }: Due) {
        self.store.clock.start(deadline);
        self.store.clock.timers_run += 1;
        match deadline.phase() {
            Phase::Tick | Phase::Expiry => self.run_status_timer(owner, deadline),
            Phase::Regeneration => self.regenerate(self.store.entities.at(owner)),
            Phase::Pool => self.store.run_pool_timer(self.store.entities.at(owner)),
        }
    }
}

#[cold]
fn too_long(elapsed: Time) -> Error {
    let (tick, clock) = (limits::TICK.to_seconds(), limits::CLOCK.to_seconds());
    let cause = if elapsed > limits::TICK {
        format!("the limit is {tick} s for one tick, but this is {}. Split it.", elapsed.to_seconds())
    } else {
        format!("the limit is {clock} s on a world's clock")
    };
    Error::new(ErrorKind::Limit, format_args!("seconds: {cause}"))
}
