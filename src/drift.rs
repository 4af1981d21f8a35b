//! What changes at a steady rate: stamina, poise, meters and shields. Each is worked out from the clock when it is read,
//! and needs no timer.

use crate::{Amount, Time};

/// It holds `value` until `from`, and moves at its rate from then on. It must be settled before that rate changes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Drift {
    pub value: Amount,
    pub from: Time,
}

impl Drift {
    /// Reading clamps a pool, so this is full whatever its maximum.
    pub(crate) const FULL: Self = Self { value: Amount::MAX, from: Time::ZERO };

    /// Before any bounds.
    #[inline]
    pub(crate) fn at(self, now: Time, per_second: Amount) -> Amount {
        self.value + (now - self.from).at_rate(per_second)
    }

    /// With this value as of now. A delay that is running goes on.
    pub(crate) fn set(self, value: Amount, now: Time) -> Self {
        Self { value, from: self.from.max(now) }
    }

    /// As a [`Reading`], given its value now.
    pub(crate) fn read(self, value: Amount, now: Time) -> Reading {
        Reading { value, delay: self.from - now }
    }
}

/// A [`Drift`] that is tied to no clock.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    pub value: Amount,
    /// Until it moves.
    pub delay: Time,
}

impl Reading {
    pub(crate) fn starting(self, now: Time) -> Drift {
        Drift { value: self.value, from: now + self.delay }
    }
}
