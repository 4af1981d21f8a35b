//! Moving time forward. Work runs at its own moment, so the outcome is the same however time is cut into frames.

mod wheel;

use wheel::Wheel;
pub(crate) use wheel::{Deadline, Phase, Timer};

use crate::damage::PreparedHit;
use crate::{Error, ErrorKind, Result, Time, World, limits, read_ahead};

pub(crate) struct Clock {
    pub now: Time,
    /// The phase whose work is running; `None` once all the work at `now` is done.
    pub phase: Option<Phase>,
    pub wheel: Wheel,
}

impl Clock {
    pub(crate) fn new() -> Self {
        Self { now: Time::ZERO, phase: None, wheel: Wheel::new() }
    }
}

impl World {
    /// Resolves the queued hits, then moves the clock forward by `elapsed` and runs all that falls due, in time order.
    /// Notifications are delivered after each moment's work, with the clock at that moment.
    ///
    /// `elapsed` is at most [`limits::TICK`]. A handler cannot tick.
    pub fn tick(&mut self, elapsed: Time) -> Result<()> {
        self.queue.check_idle("tick")?;
        let until = self.clock.now + elapsed;
        if elapsed > limits::TICK || until > limits::CLOCK {
            return Err(too_long(elapsed));
        }
        self.queue.admit()?;
        self.resolve_pending();
        self.deliver();
        // What the fast path prepared for the last tick. Any other work, and any handler, may outdate it.
        let mut last = None;
        let mut next = self.clock.wheel.pop(until);
        while let Some((deadline, owner)) = next {
            if let Some(slots) = self.clock.wheel.upcoming() {
                read_ahead::for_timers(slots, &self.instances, &self.entities);
            }
            self.run(deadline, owner, &mut last);
            next = self.clock.wheel.pop(if self.queue.is_empty() { until } else { deadline.moment });
            if next.is_none() {
                (self.clock.phase, last) = (None, None);
                self.deliver();
                next = self.clock.wheel.pop(until);
            }
        }
        self.clock.now = until;
        Ok(())
    }

    #[inline]
    fn run(&mut self, deadline: Deadline, owner: u32, last: &mut Option<PreparedHit>) {
        (self.clock.now, self.clock.phase) = (deadline.moment, Some(deadline.phase()));
        match deadline.phase() {
            Phase::Tick | Phase::Expiry => self.run_status_timer(owner, deadline, last),
            Phase::Regeneration => {
                *last = None;
                self.regenerate(self.entities.at(owner));
            }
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
