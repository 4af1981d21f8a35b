//! Many requests in one call.

use std::mem::MaybeUninit;
use std::ops::Range;
use std::slice::from_raw_parts;

use super::handles::{WwEntity, WwWorld};
use super::host::change;
use super::input::{Growable, Requests, borrowed, first_fields};
use super::output::{Codes, OutArray};
use super::result::*;
use crate::model::{Entity, FETCHED_AHEAD, Unread, Volley};
use crate::world::World;

/// The most requests that are run one by one before a volley is tried again.
const ONE_BY_ONE: usize = 32;

pub(crate) trait Request: Growable {
    /// The offset of `target`.
    const TARGET: usize;
    /// The bytes in which requests that differ only in their targets are equal, besides those before the target.
    const ALIKE: Range<usize>;
    /// What it is to the core.
    type Converted;
    type Result;

    /// # Safety
    /// It is from [`borrowed`], and its lists are as long as it says.
    unsafe fn run<T: From<Self::Result>>(request: *const Self, world: &mut World) -> Outcome<T>;

    /// # Safety
    /// It is an element of a batch. That need be neither aligned nor whole.
    #[inline(always)]
    unsafe fn target_at(element: *const Self) -> WwEntity {
        const { assert!(Self::TARGET + size_of::<WwEntity>() <= Self::FIRST_SIZE) };
        // SAFETY: it lies within the element.
        unsafe { element.byte_add(Self::TARGET).cast::<WwEntity>().read_unaligned() }
    }

    /// `None` if it gives more than most do, or would be refused.
    fn convert_if_usual(&self) -> Option<Self::Converted>;

    /// Runs the first few, or none. What it leaves, for whatever reason, is run one by one.
    fn run_volley(world: &mut World, volley: &mut impl Volley<Self::Converted, Self::Result>);

    /// Brings into the cache what the requests will read of the targets in these slots.
    fn read_ahead(world: &World, slots: impl Iterator<Item = u32> + Clone);
}

/// # Safety
/// As for [`borrowed`] and [`Request::run`].
#[inline(always)]
pub(crate) unsafe fn run_request<R: Request, T: From<R::Result>>(
    argument: &str,
    request: *const R,
    world: &mut World,
) -> Outcome<T> {
    let mut copy = MaybeUninit::uninit();
    // SAFETY: passed on.
    unsafe { R::run(borrowed(argument, request, &mut copy)?, world) }
}

/// The arguments that batch calls share.
pub(crate) struct Batch<R, T> {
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

impl<R: Request, T: Growable + From<R::Result>> Batch<R, T>
where
    Unread: From<R::Result>,
{
    /// Runs the requests in order, and delivers their notifications together at the end.
    ///
    /// # Safety
    /// Each array that is not null has `count` elements of its stride, and each request is as for [`Request::run`].
    pub(crate) unsafe fn run(self, world: WwWorld) -> WwResult {
        // SAFETY: passed on.
        change(world, (), |world| unsafe {
            let requests = Requests::new(self.argument, self.requests, self.stride, self.count)?;
            let wanted = if self.results.is_null() { 0 } else { self.count };
            let results = OutArray::strided("results", self.results, self.result_stride, wanted)?;
            let output = Codes::new(self.argument, self.codes, self.count)?;
            Ok(world.batch(|world| match wanted {
                0 => requests.run_each(world, output, |_, Unread| {}),
                _ => requests.run_each(world, output, |index, result| results.set(index, result)),
            })?)
        })
    }
}

/// The requests from `next` on. Each that it has done is yet to get its code.
struct Rest<'a, R, F> {
    requests: Requests<R>,
    first: R,
    index: usize,
    /// Where that one lies, and where they end.
    next: *const R,
    end: *const R,
    done: &'a F,
}

impl<R: Request, F> Rest<'_, R, F> {
    /// Whether there is one more, and these of its bytes equal the first one's.
    #[inline(always)]
    fn has_next_alike(&self, bytes: Range<usize>) -> bool {
        if self.next >= self.end {
            return false;
        }
        // SAFETY: each element has the first release's fields, and no padding.
        let [next, first] =
            [self.next, &self.first].map(|it| unsafe { from_raw_parts(it.cast::<u8>(), R::FIRST_SIZE) });
        next[bytes.clone()] == first[bytes]
    }
}

impl<R: Request, F: Fn(usize, R::Result)> Volley<R::Converted, R::Result> for Rest<'_, R, F> {
    #[inline(always)]
    fn request(&self) -> Option<R::Converted> {
        // SAFETY: it is an element.
        if self.has_next_alike(0..size_of::<u32>()) {
            unsafe { first_fields(self.next) }.convert_if_usual()
        } else {
            None
        }
    }

    #[inline(always)]
    fn target(&self) -> Option<Entity> {
        // The compiler compares up to 32 bytes without a call.
        let middle = R::ALIKE.end.min(R::ALIKE.start + 32);
        let is_alike = self.has_next_alike(0..R::TARGET)
            && self.has_next_alike(R::ALIKE.start..middle)
            && self.has_next_alike(middle..R::ALIKE.end);
        // SAFETY: it is an element.
        if is_alike { unsafe { R::target_at(self.next) }.optional() } else { None }
    }

    #[inline(always)]
    fn slot_ahead(&self, distance: usize) -> Option<u32> {
        let later = self.requests.after(self.next, distance);
        // SAFETY: it is an element.
        (later.addr().wrapping_sub(self.next.addr()) < self.end.addr() - self.next.addr())
            .then(|| unsafe { R::target_at(later) }.id as u32)
    }

    #[inline(always)]
    fn advance(&mut self, result: R::Result) {
        (self.done)(self.index, result);
        (self.index, self.next) = (self.index + 1, self.requests.after(self.next, 1));
    }
}

impl<R: Request> Requests<R> {
    /// # Safety
    /// As for [`Request::run`].
    #[inline(never)]
    unsafe fn run_each<T: From<R::Result>>(self, world: &mut World, codes: Codes, done: impl Fn(usize, T)) {
        let (mut copy, mut start, mut singles) = (MaybeUninit::uninit(), 0, 1);
        (0..self.count.min(FETCHED_AHEAD)).for_each(|index| world.store.entities.prefetch(self.slot_of_target(index)));
        while start < self.count {
            let rest = self.run_volley(start, world, codes, &|index, result| done(index, T::from(result)));
            // While volleys get nowhere, they are tried less and less often.
            singles = if rest > start + 1 { 1 } else { ONE_BY_ONE.min(2 * singles) };
            start = self.count.min(rest + singles);
            self.read_ahead(rest..start, world);
            for index in rest..start {
                world.store.entities.prefetch(self.slot_of_target(index + FETCHED_AHEAD));
                // SAFETY: the index is below the count, and the rest is passed on.
                let outcome = unsafe {
                    self.get(index, &mut copy).and_then(
                        #[inline(always)]
                        |request| R::run(request, world),
                    )
                };
                codes.set(index, outcome.map(|result| done(index, result)));
            }
        }
    }

    /// Gives the index of the first that it has left.
    #[inline(never)]
    fn run_volley(self, index: usize, world: &mut World, codes: Codes, done: &impl Fn(usize, R::Result)) -> usize {
        let (next, end) = (self.element(index), self.element(self.count));
        // SAFETY: the index is below the count.
        let Some(first) = (unsafe { self.has_usual_size(next).then(|| first_fields(next)) }) else { return index };
        let mut volley = Rest { requests: self, first, index, next, end, done };
        R::run_volley(world, &mut volley);
        codes.set_all_ok(index..volley.index);
        volley.index
    }

    #[inline(never)]
    fn read_ahead(&self, indices: Range<usize>, world: &World) {
        R::read_ahead(world, indices.map(|index| self.slot_of_target(index)));
    }

    /// That of any element, even one that will be refused. Past the end, it is 0.
    #[inline(always)]
    fn slot_of_target(&self, index: usize) -> u32 {
        // SAFETY: it is an element.
        self.at(index).map_or(0, |element| unsafe { R::target_at(element) }.id as u32)
    }
}
