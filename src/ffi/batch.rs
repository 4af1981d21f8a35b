//! Requests that have a fast path, one at a time or many in one call.

use std::ops::Range;

use smallvec::SmallVec;

use super::handles::{WwEntity, WwWorld};
use super::host::change;
use super::input::{self, Growable, Requests};
use super::output::{BatchOutput, OutArray};
use super::result::*;
use crate::{Entity, World};

/// How many targets are read ahead at a time.
const AHEAD: usize = 32;

/// How many requests before its turn the fast path asks for a target's memory.
const FETCHED: usize = 12;

/// Starts to bring what is at any address into the cache. Unlike a read, it makes nothing wait. It does nothing but on
/// x86-64.
#[inline(always)]
pub(super) fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}

pub(super) trait Request: Growable {
    /// The offset of `target`, which its first release had.
    const TARGET: usize;
    type Result;
    /// What the fast path works out before it looks at the target.
    type Prepared;

    /// Whether the fast path can take any request now. No call in a batch can open it.
    fn is_open(world: &World) -> bool;

    fn prepare(&self, world: &World) -> Option<Self::Prepared>;

    /// Whether what `other` prepared serves this one too.
    fn prepares_like(&self, other: &Self) -> bool;

    /// With `None`, nothing has changed. The caller delivers.
    fn run_quietly(prepared: &Self::Prepared, target: Entity, world: &mut World) -> Option<Self::Result>;

    /// # Safety
    /// Its lists are as long as it says.
    unsafe fn run_in_full(self, world: &mut World) -> Outcome<Self::Result>;

    fn target(&self) -> WwEntity;

    /// Prefetches what the fast path will read of the entity in this slot, if there is one.
    fn fetch(world: &World, slot: u32);

    /// Reads what the general path will of these targets, which have not been checked.
    fn read_ahead(world: &World, targets: &[Entity]);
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
        let quiet = input::whole_request(request)
            .and_then(|it| R::run_quietly(&it.prepare(world)?, it.target().optional()?, world));
        quiet.inspect(|_| world.deliver()).map_or_else(|| in_full(argument, request, world), Ok)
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
            Ok(world.batch(|world| {
                let (count, is_open) = (self.count, R::is_open(world));
                let (mut next, mut read_until) = (0, 0);
                loop {
                    next = match (is_open, wanted) {
                        (false, _) => next,
                        (_, 0) => Quiet { requests, count, done: |index, _| output.set_ok(index) }.run(next, world),
                        _ => Quiet { requests, count, done: |index, it| output.set(index, Ok(it)) }.run(next, world),
                    };
                    if next == count {
                        break;
                    }
                    if next >= read_until {
                        read_until = count.min(next + AHEAD);
                        read_ahead(&requests, next..read_until, world);
                    }
                    output.set(next, requests.get(next).and_then(|request| request.run_in_full(world)));
                    next += 1;
                }
            })?)
        })
    }
}

/// A batch on its way through the fast path. Each request that it takes goes to `done`, with its index.
struct Quiet<R, Done> {
    requests: Requests<R>,
    /// Of the array.
    count: usize,
    done: Done,
}

impl<R: Request, Done: FnMut(usize, R::Result)> Quiet<R, Done> {
    /// Runs requests until the fast path gives one up, and gives that one's index.
    #[inline(never)]
    fn run(mut self, mut next: usize, world: &mut World) -> usize {
        while let Some(request) = self.at(next) {
            let end = if self.at(next + 1).is_some_and(|after| after.prepares_like(&request)) {
                self.run_alike(next, world)
            } else {
                let took = request.prepare(world).and_then(|prepared| self.run_one(next, &request, &prepared, world));
                next + usize::from(took.is_some())
            };
            if end == next {
                break;
            }
            next = end;
        }
        next
    }

    /// Likewise, but only for as long as they are like the first, as the hits of one explosion are.
    #[inline(never)]
    fn run_alike(&mut self, mut next: usize, world: &mut World) -> usize {
        let Some((first, prepared)) = self.at(next).and_then(|it| Some((it, it.prepare(world)?))) else { return next };
        while let Some(request) = self.at(next).filter(|request| request.prepares_like(&first))
            && self.run_one(next, &request, &prepared, world).is_some()
        {
            next += 1;
        }
        next
    }

    #[inline(always)]
    fn run_one(&mut self, index: usize, request: &R, prepared: &R::Prepared, world: &mut World) -> Option<()> {
        if index + FETCHED < self.count {
            // SAFETY: it is within the array.
            R::fetch(world, unsafe { target_at(&self.requests, index + FETCHED) }.id as u32);
        }
        R::run_quietly(prepared, request.target().optional()?, world).map(|result| (self.done)(index, result))
    }

    #[inline(always)]
    fn at(&self, index: usize) -> Option<R> {
        // SAFETY: it is within the array.
        if index < self.count { unsafe { self.requests.whole(index) } } else { None }
    }
}

/// # Safety
/// `next` lies within the array.
#[inline(never)]
unsafe fn read_ahead<R: Request>(requests: &Requests<R>, next: Range<usize>, world: &World) {
    // SAFETY: passed on.
    let targets = next.filter_map(|index| unsafe { target_at(requests, index) }.optional());
    R::read_ahead(world, &targets.collect::<SmallVec<[_; AHEAD]>>());
}

/// # Safety
/// `index` lies within the array.
#[inline(always)]
unsafe fn target_at<R: Request>(requests: &Requests<R>, index: usize) -> WwEntity {
    // SAFETY: no stride is shorter than the struct's first release.
    unsafe { requests.at(index).byte_add(R::TARGET).cast::<WwEntity>().read_unaligned() }
}
