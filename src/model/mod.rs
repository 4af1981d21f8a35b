//! Plain data: the requests, results and events of the public interface.

mod entity;
mod events;
mod heal;
mod hit;
mod hit_result;
mod part;
mod pool;
mod signal;
mod stats;
mod status;

pub use self::{
    entity::*, events::*, heal::*, hit::*, hit_result::*, part::*, pool::*, signal::*, stats::*, status::*,
};
pub use crate::base::Reason;

/// A result for a caller that does not read it, so that it is never built.
pub(crate) struct Unread;

impl From<HitResult> for Unread {
    fn from(_: HitResult) -> Self {
        Self
    }
}

impl From<ApplyResult> for Unread {
    fn from(_: ApplyResult) -> Self {
        Self
    }
}

/// The requests of a batch that are still to run. They have not been checked. What several in a row have in common is checked and
/// planned once for them.
pub(crate) trait Volley<R, T> {
    /// The next, if it gives no more than most do.
    fn request(&self) -> Option<R>;

    /// That of the next, if it differs from the first in nothing else, as in an explosion.
    fn target(&self) -> Option<Entity>;

    /// The slot of the target that comes so many after the next. It may be any number.
    fn slot_ahead(&self, distance: usize) -> Option<u32>;

    /// The next is done.
    fn advance(&mut self, result: T);
}

/// How many requests before its turn a target is brought into the cache.
pub(crate) const FETCHED_AHEAD: usize = 16;
