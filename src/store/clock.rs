//! The time, and the timers.

use crate::base::{Deadline, Error, ErrorKind, Phase, Result, Time, Wheel};

pub(crate) struct Clock {
    pub now: Time,
    /// What ticks were given, and have not run since too many notifications waited for a drain.
    pub owed: Time,
    /// The phase whose work is running; `None` once all the work at `now` is done.
    pub phase: Option<Phase>,
    /// In the phase of regeneration, the `order` of the entity whose turn it is.
    pub regenerating: u64,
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
            phase: None,
            regenerating: 0,
            wheel: Wheel::new(),
            timers_run: 0,
            is_cut_short: false,
        }
    }

    /// Moves to the work that is due then.
    #[inline(always)]
    pub(crate) fn start(&mut self, deadline: Deadline) {
        (self.now, self.phase) = (deadline.moment, Some(deadline.phase()));
    }

    /// Refuses to write down a world that is part-way through a moment.
    pub(crate) fn check_settled(&self) -> Result<()> {
        let busy = || Error::new(ErrorKind::Busy, "a tick is part-way through a moment. Drain, and tick by 0 first.");
        self.phase.map_or(Ok(()), |_| Err(busy()))
    }
}
