//! Requests that have a fast path, one at a time or many in one call.

use std::ops::Range;

use smallvec::SmallVec;

use super::handles::{WwEntity, WwWorld};
use super::host::change;
use super::input::{self, Growable, Requests};
use super::output::{BatchOutput, OutArray};
use super::result::*;
use crate::World;

/// How many targets are read ahead at a time.
const AHEAD: usize = 32;

pub(super) trait Request: Growable {
    type Result;

    /// With `None`, nothing has changed.
    fn run_quietly(&self, world: &mut World) -> Option<Self::Result>;

    /// # Safety
    /// Its lists are as long as it says.
    unsafe fn run_in_full(self, world: &mut World) -> Outcome<Self::Result>;

    /// Whose conditional modifiers it will test.
    fn target_with_conditions(&self) -> Option<WwEntity> {
        None
    }
}

/// # Safety
/// As for [`input::request`] and [`Request::run_in_full`].
#[inline(always)]
pub(super) unsafe fn run_request<R: Request>(
    argument: &str,
    request: *const R,
    world: &mut World,
) -> Outcome<R::Result> {
    #[inline(never)]
    unsafe fn in_full<R: Request>(argument: &str, request: *const R, world: &mut World) -> Outcome<R::Result> {
        unsafe { input::request(argument, request)?.run_in_full(world) }
    }
    // SAFETY: passed on.
    unsafe {
        let quiet = input::whole_request(request, usize::MAX).and_then(|request| request.run_quietly(world));
        quiet.map_or_else(|| in_full(argument, request, world), Ok)
    }
}

/// The arguments that batch calls share.
pub(super) struct Batch<R, T> {
    /// The name of `requests`.
    pub argument: &'static str,
    pub requests: *const R,
    pub stride: usize,
    pub count: usize,
    pub codes: *mut WwResult,
    /// May be null.
    pub results: *mut T,
    pub result_stride: usize,
}

impl<R: Request<Result: Into<T>>, T: Growable> Batch<R, T> {
    /// Runs the requests in order, and delivers their notifications together at the end.
    ///
    /// # Safety
    /// Each array that is not null has `count` elements of its stride, and each request is as for [`run_request`].
    #[inline]
    pub(super) unsafe fn run(self, world: WwWorld) -> WwResult {
        // SAFETY: passed on; `run` gives only indices below the count.
        change(world, (), |world| unsafe {
            let requests = Requests::new(self.argument, self.requests, self.stride, self.count)?;
            let wanted = if self.results.is_null() { 0 } else { self.count };
            let results = OutArray::strided("results", self.results, self.result_stride, wanted)?;
            let output = BatchOutput::new(self.argument, self.codes, self.count, results)?;
            let mut read_until = if world.may_have_conditions() { 0 } else { self.count };
            Ok(world.batch(|world| {
                output.run(
                    #[inline(always)]
                    |index| match requests.whole(index).and_then(|request| request.run_quietly(world)) {
                        Some(result) => Ok(result),
                        None => in_full(&requests, index..self.count, &mut read_until, world),
                    },
                );
            })?)
        })
    }
}

/// Runs the first of `rest`, after reading ahead if it is not before `read_until`.
///
/// # Safety
/// `rest` is not empty and lies within the array, and each request is as for [`run_request`].
#[inline(never)]
unsafe fn in_full<R: Request>(
    requests: &Requests<R>,
    rest: Range<usize>,
    read_until: &mut usize,
    world: &mut World,
) -> Outcome<R::Result> {
    // SAFETY: passed on.
    unsafe {
        if rest.start >= *read_until {
            *read_until = rest.end.min(rest.start + AHEAD);
            let next = (rest.start..*read_until).filter_map(|index| requests.whole(index)?.target_with_conditions());
            world.read_ahead_for_conditions(&next.filter_map(WwEntity::optional).collect::<SmallVec<[_; AHEAD]>>());
        }
        requests.get(rest.start)?.run_in_full(world)
    }
}
