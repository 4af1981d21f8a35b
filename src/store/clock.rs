//! The time, and the timers.

use crate::base::{Deadline, Error, ErrorKind, Result, Time, Wheel};

pub(crate) struct Clock {
    pub now: Time,
    /// What ticks were given, and have not run since too many notifications waited for a drain.
    pub owed: Time,
    /// That of the work that is running; `None` once all the work at `now` is done.
    pub running: Option<Deadline>,
    pub wheel: Wheel,
    /// It is no part of the world's state.
    pub timers_run: u64,
    /// A handler has asked the tick in hand to go no further than this moment.
    pub is_cut_short: bool,
}

impl Clock {
    pub(crate) fn new() -> Self {
        Self {
            now: Time::ZERO,
            owed: Time::ZERO,
            running: None,
            wheel: Wheel::new(),
            timers_run: 0,
            is_cut_short: false,
        }
    }

    /// Moves to the work that is due then.
    #[inline(always)]
    pub(crate) fn start(&mut self, deadline: Deadline) {
        (self.now, self.running) = (deadline.moment, Some(deadline));
    }

    /// Whether work with this deadline would still have its turn.
    pub(crate) fn is_to_come(&self, deadline: Deadline) -> bool {
        self.running.map_or(deadline.moment > self.now, |running| deadline > running)
    }

    /// Refuses to write down a world that is part-way through a moment.
    pub(crate) fn check_settled(&self) -> Result<()> {
        let busy = || Error::new(ErrorKind::Busy, "a tick is part-way through a moment. Drain, and tick by 0 first.");
        self.running.map_or(Ok(()), |_| Err(busy()))
    }
}
