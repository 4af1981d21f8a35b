//! Many requests in one call.

use smallvec::SmallVec;

use super::handles::{WwEntity, WwWorld};
use super::host::change;
use super::input::{Growable, Requests};
use super::output::{BatchOutput, OutArray};
use super::result::*;
use crate::World;

/// How many targets are read ahead at a time.
const AHEAD: usize = 32;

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

impl<R: Growable, T: Growable> Batch<R, T> {
    /// Runs the requests in order, and delivers their notifications together at the end. `hit_target` gives a
    /// request's target if it is a hit.
    ///
    /// # Safety
    /// Each array that is not null has `count` elements of its stride.
    #[inline]
    pub(super) unsafe fn run<V: Into<T>>(
        self,
        world: WwWorld,
        hit_target: Option<fn(&R) -> WwEntity>,
        call: impl Fn(&mut World, R) -> Outcome<V>,
    ) -> WwResult {
        // SAFETY: passed on; `run` gives only indices below the count.
        change(world, (), |world| unsafe {
            let requests = Requests::new(self.argument, self.requests, self.stride, self.count)?;
            let wanted = if self.results.is_null() { 0 } else { self.count };
            let results = OutArray::strided("results", self.results, self.result_stride, wanted)?;
            let output = BatchOutput::new(self.argument, self.codes, self.count, results)?;
            let hit_target = hit_target.filter(|_| world.may_have_conditions());
            let element = |world: &mut World, index: usize| {
                if let Some(target) = hit_target.filter(|_| index.is_multiple_of(AHEAD)) {
                    let next = (index..self.count.min(index + AHEAD)).filter_map(|index| requests.get(index).ok());
                    let targets: SmallVec<[_; AHEAD]> = next.filter_map(|hit| target(&hit).optional()).collect();
                    world.read_ahead_for_conditions(&targets);
                }
                call(world, requests.get(index)?)
            };
            Ok(world.batch(|world| output.run(|index| element(world, index)))?)
        })
    }
}
