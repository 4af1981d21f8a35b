//! Why a call was refused.

use std::fmt::Display;

use super::{Amount, Time};
use crate::base::limits;

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refused call, which changed nothing. The message names the argument and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.1)]
pub struct Error(Box<(ErrorKind, String)>);

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is outside its range.
    InvalidArgument,
    /// A handle is stale, or was never issued.
    InvalidHandle,
    /// The rules have no such name or id.
    UnknownName,
    /// One of the [`limits`] was reached.
    Limit,
    /// The call cannot be made from a handler.
    Busy,
    /// Handlers kept feeding each other.
    ChainTooLong,
    /// Notifications are being collected, and too many wait for a drain.
    Undrained,
    /// The entity is a replica, and the call would change it or needs what does not travel.
    NotAuthority,
    /// A save, snapshot or replica state is cut short.
    Truncated,
    /// It is damaged, or holds a value that cannot be.
    Corrupt,
    /// It is something else than the call takes.
    WrongKind,
    /// It comes from a release that this one cannot read.
    WrongVersion,
    /// It was made under other rules.
    WrongRules,
    /// A snapshot holds an entity whose subscriptions have ended since.
    SubscriptionsEnded,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    #[cold]
    pub(crate) fn invalid(argument: &str, cause: impl Display) -> Self {
        Self::new(ErrorKind::InvalidArgument, format_args!("{argument}: {cause}"))
    }

    #[cold]
    pub(crate) fn limit(limit: usize, what: &str) -> Self {
        Self::new(ErrorKind::Limit, format_args!("the limit is {limit} {what}"))
    }

    /// The same refusal, said of an argument or a part of one.
    #[cold]
    pub(crate) fn within(self, argument: impl Display) -> Self {
        Self::new(self.kind(), format_args!("{argument}: {self}"))
    }

    /// What kind of refusal this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }
}

/// The ranges that numbers must lie in. Files and calls share them, and so share their messages.
#[derive(Clone, Copy)]
pub(crate) enum Range {
    Any,
    NotNegative,
    Positive,
    Chance,
}

impl Range {
    fn holds(self, value: Amount) -> bool {
        match self {
            Self::Any => true,
            Self::NotNegative => value >= Amount::ZERO,
            Self::Positive => value.is_positive(),
            Self::Chance => (Amount::ZERO..=Amount::ONE).contains(&value),
        }
    }

    #[cold]
    fn cause(self, value: f64) -> String {
        let shown = shown(value);
        match self {
            _ if !value.is_finite() => format!("must be a finite number, but is {shown}"),
            Self::Positive => format!("must be above 0 (at least 0.000001), but is {shown}"),
            Self::Chance => match Amount::from_f64(value / 100.0).filter(|&meant| value > 0.0 && self.holds(meant)) {
                Some(meant) => format!("must be from 0 to 1, but is {shown}. Did you mean {meant}?"),
                None => format!("must be from 0 to 1, but is {shown}"),
            },
            Self::Any | Self::NotNegative => format!("must not be negative, but is {shown}"),
        }
    }

    #[cold]
    fn refusal(self, argument: &str, value: Amount) -> Error {
        Error::invalid(argument, self.cause(value.to_f64()))
    }

    #[inline(always)]
    pub(crate) fn check(self, argument: &str, value: impl Into<Option<Amount>>) -> Result<()> {
        match value.into() {
            Some(value) if !self.holds(value) => Err(self.refusal(argument, value)),
            _ => Ok(()),
        }
    }

    /// Converts a number from outside, or gives the cause. A negative one is refused even if it would round to 0.
    #[inline(always)]
    pub(crate) fn convert(self, value: f64) -> Result<Amount, String> {
        self.try_convert(value).ok_or_else(|| self.cause(value))
    }

    #[inline(always)]
    pub(crate) fn try_convert(self, value: f64) -> Option<Amount> {
        if matches!(self, Self::Any) {
            return Amount::from_f64(value);
        }
        let holds = |amount: &Amount| self.holds(*amount);
        let any = || Amount::from_any_f64(value).filter(|amount| value >= 0.0 && holds(amount));
        Amount::from_usual_f64(value).filter(holds).or_else(any)
    }
}

/// Converts seconds from outside to a time of at least `shortest`, or gives the cause.
pub(crate) fn convert_time(seconds: f64, shortest: Time) -> Result<Time, String> {
    Time::from_seconds(seconds).filter(|&time| time >= shortest).ok_or_else(|| time_cause(seconds, shortest))
}

#[inline(always)]
pub(crate) fn check_time(argument: &str, time: Option<Time>, shortest: Time) -> Result<()> {
    match time {
        Some(time) if time < shortest || time > limits::TIME => {
            Err(Error::invalid(argument, time_cause(time.to_seconds(), shortest)))
        }
        _ => Ok(()),
    }
}

#[cold]
fn time_cause(seconds: f64, shortest: Time) -> String {
    let (low, high) = (shortest.to_seconds(), limits::TIME.to_seconds());
    let negative = if seconds < 0.0 { "not be negative: it must " } else { "" };
    format!("must {negative}be from {low} to {high} seconds, but is {}", shown(seconds))
}

/// A number for a message, short even when it is huge or tiny.
fn shown(value: f64) -> String {
    let text = format!("{value:?}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}
