//! Memory that the host reads in place, during a callback or until its next drain.

use std::alloc::Layout;
use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ops::Range;

use bumpalo::Bump;

use crate::base::{Peak, is_too_large, seldom};

/// Room is handed out a piece at a time. One holds all that a single call usually raises.
type Piece = [MaybeUninit<u64>; 512];

#[derive(Default)]
pub(crate) struct Lent {
    /// Made at first need.
    first: Option<Box<Piece>>,
    rest: Rest,
    /// Of the bytes that the rest had in use at once.
    peak: Peak,
    /// How often the world had reviewed its buffers when this last was.
    reviews: u64,
}

#[derive(Default)]
struct Rest {
    arena: Bump,
    is_used: Cell<bool>,
}

/// Hands out memory that lasts until the next [`Lent::start_over`]. Unlike an arena, it stays in registers through a loop.
pub(crate) struct Room<'a> {
    free: Range<*mut MaybeUninit<u64>>,
    rest: &'a Rest,
}

impl Lent {
    /// Takes back all that was lent.
    #[inline(always)]
    pub(crate) fn start_over(&mut self, reviews: u64) -> Room<'_> {
        if self.rest.is_used.get() || reviews != self.reviews {
            self.take_back_the_rest(reviews);
        }
        Room { free: self.first.get_or_insert_with(first_piece).as_mut_ptr_range(), rest: &self.rest }
    }

    #[inline(never)]
    fn take_back_the_rest(&mut self, reviews: u64) {
        let Rest { arena, is_used } = &mut self.rest;
        let capacity = arena.allocated_bytes();
        self.peak.note(if is_used.take() { capacity - arena.chunk_capacity() } else { 0 });
        if reviews != self.reviews {
            // After two reviews, even the last use is long ago.
            let needed = self.peak.take() * usize::from(reviews - std::mem::replace(&mut self.reviews, reviews) == 1);
            if is_too_large(capacity, needed) {
                *arena = Bump::new();
            }
        }
        arena.reset();
    }
}

#[cold]
fn first_piece() -> Box<Piece> {
    Box::new([MaybeUninit::uninit(); _])
}

impl Rest {
    /// At least a piece.
    #[inline(never)]
    #[allow(clippy::mut_from_ref, reason = "an arena hands out each place once")]
    fn take(&self, words: usize) -> &mut [MaybeUninit<u64>] {
        self.is_used.set(true);
        let layout = Layout::array::<u64>(words.max(size_of::<Piece>() / size_of::<u64>())).expect("it fits in memory");
        // SAFETY: the memory is fresh, of that layout, and lasts until the arena is reset.
        unsafe { std::slice::from_raw_parts_mut(self.arena.alloc_layout(layout).as_ptr().cast(), layout.size() / 8) }
    }
}

impl<'a> Room<'a> {
    #[inline(always)]
    pub(crate) fn take<T: Copy>(&mut self, count: usize) -> &'a mut [MaybeUninit<T>] {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let words = (count * size_of::<T>()).div_ceil(size_of::<u64>());
        if seldom(self.free.end.addr() - self.free.start.addr() < words * size_of::<u64>()) {
            self.free = self.rest.take(words).as_mut_ptr_range();
        }
        let taken = self.free.start;
        // SAFETY: that many words are free for `'a`. They are aligned, and are handed out once.
        unsafe {
            self.free.start = taken.add(words);
            std::slice::from_raw_parts_mut(taken.cast(), count)
        }
    }

    /// It makes the value once it has its place, so that it is written straight there.
    #[inline(always)]
    pub(crate) fn put<T: Copy>(&mut self, make: impl FnOnce() -> T) -> &'a mut T {
        self.take(1)[0].write(make())
    }

    /// Gives where the first lies, or NULL for none.
    #[inline(always)]
    pub(crate) fn put_all<S, T: Copy + 'a>(&mut self, list: &[S], convert: impl Fn(&S) -> T) -> *const T {
        let places = self.take(list.len());
        for (place, item) in places.iter_mut().zip(list) {
            place.write(convert(item));
        }
        if list.is_empty() { std::ptr::null() } else { places.as_ptr().cast() }
    }

    /// For a call that is not inlined, which must not get the address of the original.
    #[inline(always)]
    pub(crate) fn apart<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        let mut copy = Self { free: self.free.clone(), rest: self.rest };
        let outcome = call(&mut copy);
        self.free = copy.free;
        outcome
    }
}
