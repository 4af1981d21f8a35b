//! Writing to a caller's memory. Each destination is checked before the call does anything, so that a failed call has
//! changed nothing, and need not be aligned.

use std::ops::Range;

use libc::c_char;

use super::input::{Growable, check_array, check_size, size_at};
use super::result::*;
use crate::base::{apart, limits};
use crate::world::World;

/// Where a call puts its value.
pub(crate) trait Output {
    type Value;
    fn check(&self) -> Outcome;
    fn write(self, value: Self::Value);
}

/// The call has no output.
impl Output for () {
    type Value = ();

    fn check(&self) -> Outcome {
        Ok(())
    }

    fn write(self, (): ()) {}
}

/// One value.
#[derive(Clone, Copy)]
pub(crate) struct Out<T> {
    /// `None` if the pointer may be null.
    argument: Option<&'static str>,
    pointer: *mut T,
}

impl<T> Out<T> {
    /// # Safety
    /// `pointer` is null, or can be written while the result lives.
    pub(crate) unsafe fn new(argument: &'static str, pointer: *mut T) -> Self {
        Self { argument: Some(argument), pointer }
    }

    /// # Safety
    /// As for [`Out::new`].
    pub(crate) unsafe fn optional(pointer: *mut T) -> Self {
        Self { argument: None, pointer }
    }
}

impl<T> Output for Out<T> {
    type Value = T;

    fn check(&self) -> Outcome {
        match self.argument {
            Some(argument) if self.pointer.is_null() => Err(Failure::null(argument)),
            _ => Ok(()),
        }
    }

    fn write(self, value: T) {
        if !self.pointer.is_null() {
            // SAFETY: by the constructor's contract.
            unsafe { self.pointer.write_unaligned(value) };
        }
    }
}

/// Writes as much of a struct as both sides know, and says in its `size` how much that was.
///
/// # Safety
/// `capacity` bytes can be written at `pointer`, and `capacity` has passed [`check_size`] or is the size of a `T`.
unsafe fn write_struct<T>(pointer: *mut T, capacity: usize, value: T) {
    // SAFETY: no more than `capacity` bytes are written, and `size` comes first.
    unsafe {
        if capacity >= size_of::<T>() {
            pointer.write_unaligned(value);
        } else {
            let copy = apart(value);
            pointer.cast::<u8>().copy_from_nonoverlapping((&raw const copy).cast(), capacity);
            pointer.cast::<u32>().write_unaligned(capacity as u32);
        }
    }
}

/// One struct whose `size` the caller has set.
pub(crate) struct OutStruct<T> {
    argument: &'static str,
    pointer: *mut T,
    optional: bool,
}

impl<T> OutStruct<T> {
    /// # Safety
    /// `pointer` is null, or as many bytes as its `size` says can be written there while the result lives.
    pub(crate) unsafe fn new(argument: &'static str, pointer: *mut T) -> Self {
        Self { argument, pointer, optional: false }
    }

    /// # Safety
    /// As for [`OutStruct::new`].
    pub(crate) unsafe fn optional(argument: &'static str, pointer: *mut T) -> Self {
        Self { argument, pointer, optional: true }
    }
}

impl<T: Growable> Output for OutStruct<T> {
    type Value = T;

    fn check(&self) -> Outcome {
        if self.optional && self.pointer.is_null() {
            return Ok(());
        }
        // SAFETY: by the constructor's contract.
        unsafe { size_at(self.argument, self.pointer) }.map(drop)
    }

    fn write(self, value: T) {
        // SAFETY: by the constructor's contract.
        unsafe {
            if !self.pointer.is_null()
                && let Ok(capacity) = size_at(self.argument, self.pointer)
            {
                write_struct(self.pointer, capacity, value);
            }
        }
    }
}

/// An array to fill.
pub(crate) struct OutArray<T> {
    argument: &'static str,
    first: *mut T,
    stride: usize,
    capacity: usize,
}

impl<T> OutArray<T> {
    /// An array of a type that never grows.
    ///
    /// # Safety
    /// `first` is null, or `capacity` elements can be written there while the result lives.
    pub(crate) unsafe fn new(argument: &'static str, first: *mut T, capacity: usize) -> Outcome<Self> {
        check_array(argument, first, capacity, isize::MAX as usize / size_of::<T>())?;
        Ok(Self { argument, first, stride: size_of::<T>(), capacity })
    }

    /// An array of structs that may grow. Their `size` need not be set.
    ///
    /// # Safety
    /// `first` is null, or `capacity` elements of `stride` bytes can be written there while the result lives.
    pub(crate) unsafe fn strided(argument: &'static str, first: *mut T, stride: usize, capacity: usize) -> Outcome<Self>
    where
        T: Growable,
    {
        if capacity > 0 {
            check_array(argument, first, capacity, isize::MAX as usize / check_size::<T>(argument, "stride", stride)?)?;
        }
        Ok(Self { argument, first, stride, capacity })
    }

    /// Past the capacity, it writes nothing.
    #[inline(always)]
    pub(crate) fn set(&self, index: usize, value: T) {
        if index < self.capacity {
            // SAFETY: the element is in the array, by the constructors' contracts.
            unsafe { write_struct(self.first.byte_add(index * self.stride), self.stride, value) };
        }
    }

    /// Writes as many as fit, of a struct that has never grown.
    #[inline(always)]
    pub(crate) fn set_all<S>(&self, items: impl Iterator<Item = S>, mut convert: impl FnMut(S) -> T)
    where
        T: Growable,
    {
        const { assert!(T::FIRST_SIZE == size_of::<T>()) };
        let mut place = self.first;
        for item in items.take(self.capacity) {
            // SAFETY: the element is in the array, by the constructors' contracts.
            unsafe { place.write_unaligned(convert(item)) };
            place = place.wrapping_byte_add(self.stride);
        }
    }

    /// Refuses the array if it has no room for `needed` elements, and then writes that number to `count`.
    pub(crate) fn require(&self, needed: usize, count: Out<usize>) -> Outcome {
        count.check()?;
        if needed > self.capacity {
            count.write(needed);
            let cause =
                format_args!("the buffer is too small: it needs a capacity of {needed}, but has {}", self.capacity);
            return Err(Failure::new(WW_ERROR_BUFFER_TOO_SMALL, self.argument, cause));
        }
        Ok(())
    }

    pub(crate) fn fill(&self, values: impl Iterator<Item = T> + Clone, count: Out<usize>) -> Outcome {
        let needed = values.clone().count();
        self.require(needed, count)?;
        values.enumerate().for_each(|(index, value)| self.set(index, value));
        count.write(needed);
        Ok(())
    }
}

impl OutArray<u8> {
    /// As [`OutArray::fill`], in one copy.
    pub(crate) fn copy(&self, bytes: &[u8], count: Out<usize>) -> Outcome {
        self.require(bytes.len(), count)?;
        if !bytes.is_empty() {
            // SAFETY: the array has room for them, by the constructor's contract.
            unsafe { self.first.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        }
        count.write(bytes.len());
        Ok(())
    }
}

/// Writes text with its NUL. `size`, which counts the NUL, may be null.
///
/// # Safety
/// As for [`OutArray::new`] and [`Out::new`].
pub(crate) unsafe fn write_text(text: &str, buffer: *mut c_char, capacity: usize, size: *mut usize) -> Outcome {
    // SAFETY: passed on.
    let (buffer, size) = unsafe { (OutArray::new("buffer", buffer.cast::<u8>(), capacity)?, Out::optional(size)) };
    buffer.fill(text.bytes().chain([0]), size)
}

/// Hands the caller the bytes that `make` gives. It runs no callback.
///
/// # Safety
/// As for [`OutArray::new`] and [`Out::new`].
pub(crate) unsafe fn write_bytes(
    world: &mut World,
    (buffer, capacity, size): (*mut u8, usize, *mut usize),
    make: impl FnOnce(&mut World, &mut Vec<u8>) -> crate::base::Result<()>,
) -> Outcome {
    // SAFETY: passed on.
    let (buffer, size) = unsafe { (OutArray::new("buffer", buffer, capacity)?, Out::new("size", size)) };
    size.check()?;
    let mut bytes = world.scratch.take_bytes();
    let outcome = make(world, &mut bytes.0).map_err(Failure::from).and_then(|()| buffer.copy(&bytes.0, size));
    world.scratch.keep_bytes(bytes);
    outcome
}

/// What a batch call writes for each of its elements.
#[derive(Clone, Copy)]
pub(crate) struct Codes {
    argument: &'static str,
    first: *mut WwResult,
    count: usize,
}

impl Codes {
    /// `argument` names the batch's elements in messages.
    ///
    /// # Safety
    /// As for [`OutArray::new`].
    pub(crate) unsafe fn new(argument: &'static str, first: *mut WwResult, count: usize) -> Outcome<Self> {
        check_array("codes", first, count, limits::BATCH).map(|()| Self { argument, first, count })
    }

    #[inline(always)]
    pub(crate) fn set(self, index: usize, outcome: Outcome) {
        let code = outcome.map_or_else(|failure| record_within(failure, self.argument, index), |()| WW_OK);
        if index < self.count {
            // SAFETY: the element is in the array, by the constructor's contract.
            unsafe { self.first.add(index).write_unaligned(code) };
        }
    }

    #[inline(always)]
    pub(crate) fn set_all_ok(self, indices: Range<usize>) {
        const { assert!(WW_OK == 0) };
        let (start, end) = (indices.start.min(self.count), indices.end.min(self.count));
        // SAFETY: these are in the array, by the constructor's contract. As bytes, they need no alignment.
        unsafe { self.first.add(start).cast::<u8>().write_bytes(0, end.saturating_sub(start) * size_of::<WwResult>()) };
    }
}

#[cold]
fn record_within(failure: Failure, argument: &str, index: usize) -> WwResult {
    failure.within(format_args!("{argument}[{index}]")).record()
}
