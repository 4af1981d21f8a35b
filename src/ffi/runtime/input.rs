//! Reading and checking what a caller passes in. Pointers need not be aligned, except those to lists of ids.

use std::ffi::CStr;
use std::mem::MaybeUninit;

use libc::c_char;
use smallvec::SmallVec;

use super::handles::CId;
use super::result::*;
use crate::base::{Amount, Range, Time, convert_time, limits};

/// No struct will ever be this large, so such a `size` or `stride` is memory that was never set.
const LARGEST_STRUCT: usize = 4096;

/// A struct that starts with its `size` and may gain fields at its end.
///
/// # Safety
/// It is `repr(C)`, starts with a `u32`, has no padding, and is valid when all its bytes are 0.
pub(crate) unsafe trait Growable: Copy {
    /// Its size in the release that introduced it. When it gains a field, this must be pinned to that number.
    const FIRST_SIZE: usize = size_of::<Self>();
    const SIZE: u32 = size_of::<Self>() as u32;
}

/// Refuses a `size` or `stride` that no release's `T` has.
pub(crate) fn check_size<T: Growable>(argument: &str, what: &str, size: usize) -> Outcome<usize> {
    // One that ends within a field would make a wild pointer of it.
    let is_whole = size >= size_of::<T>() || size.is_multiple_of(align_of::<T>());
    if (T::FIRST_SIZE..=LARGEST_STRUCT).contains(&size) && is_whole {
        Ok(size)
    } else {
        Err(bad_size::<T>(argument, what, size))
    }
}

#[cold]
fn bad_size<T>(argument: &str, what: &str, size: usize) -> Failure {
    let name = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
    let cause = format_args!("the {what} is {size}, but must be sizeof({name}), which is {}", size_of::<T>());
    Failure::new(WW_ERROR_STRUCT_SIZE, argument, cause)
}

/// The checked `size` of the caller's struct.
///
/// # Safety
/// `pointer` is null, or leads to at least a `u32`.
pub(crate) unsafe fn size_at<T: Growable>(argument: &str, pointer: *const T) -> Outcome<usize> {
    if pointer.is_null() {
        return Err(Failure::null(argument));
    }
    // SAFETY: not null, and `size` comes first.
    check_size::<T>(argument, "size", unsafe { pointer.cast::<u32>().read_unaligned() } as usize)
}

/// Copies a request. Fields that the caller's header lacks read as 0, and those that this library lacks are not read.
///
/// # Safety
/// `pointer` is null, or leads to as many bytes as its `size` says.
pub(crate) unsafe fn request<T: Growable>(argument: &str, pointer: *const T) -> Outcome<T> {
    let mut value = MaybeUninit::<T>::zeroed();
    // SAFETY: no more than `size` bytes are read, and zeros are valid in the rest.
    unsafe {
        let size = size_at(argument, pointer)?.min(size_of::<T>());
        pointer.cast::<u8>().copy_to_nonoverlapping(value.as_mut_ptr().cast(), size);
        Ok(value.assume_init())
    }
}

/// A copy of the fields that every release has, with 0 for the rest.
///
/// # Safety
/// `pointer` leads to at least those.
#[inline(always)]
pub(crate) unsafe fn first_fields<T: Growable>(pointer: *const T) -> T {
    let mut value = MaybeUninit::<T>::zeroed();
    // SAFETY: zeros are valid in the rest.
    unsafe {
        pointer.cast::<u8>().copy_to_nonoverlapping(value.as_mut_ptr().cast(), T::FIRST_SIZE);
        value.assume_init()
    }
}

/// As [`request`], but it is read where it lies if it is aligned and has every field. Otherwise it goes to `copy`.
///
/// # Safety
/// As for [`request`]. The caller reads all that it needs before a callback can run, since that may overwrite it.
#[inline(always)]
pub(crate) unsafe fn borrowed<T: Growable>(
    argument: &str,
    pointer: *const T,
    copy: &mut MaybeUninit<T>,
) -> Outcome<*const T> {
    // SAFETY: not null, and `size` comes first.
    unsafe {
        let is_whole = || (size_of::<T>()..=LARGEST_STRUCT).contains(&(pointer.cast::<u32>().read() as usize));
        if !pointer.is_null() && pointer.is_aligned() && is_whole() {
            Ok(pointer)
        } else {
            copied(argument, pointer, LARGEST_STRUCT, copy)
        }
    }
}

/// Its `size` may be at most `capacity`.
///
/// # Safety
/// As for [`request`].
#[cold]
unsafe fn copied<T: Growable>(
    argument: &str,
    pointer: *const T,
    capacity: usize,
    copy: &mut MaybeUninit<T>,
) -> Outcome<*const T> {
    // SAFETY: passed on, and only read once its size is known to lie within the capacity.
    if unsafe { size_at(argument, pointer) }? > capacity {
        return Err(Failure::new(WW_ERROR_STRUCT_SIZE, argument, "its size is larger than the stride"));
    }
    Ok(copy.write(unsafe { request(argument, pointer) }?))
}

/// Refuses an array that is null though it has elements, or that has more than `limit`.
pub(crate) fn check_array<T>(argument: &str, pointer: *const T, count: usize, limit: usize) -> Outcome {
    if count > limit {
        Err(Failure::new(
            WW_ERROR_LIMIT,
            argument,
            format_args!("the limit is {limit} elements, but the count is {count}"),
        ))
    } else if count > 0 && pointer.is_null() {
        Err(Failure::null(argument))
    } else {
        Ok(())
    }
}

/// The caller's array of requests.
#[derive(Clone, Copy)]
pub(crate) struct Requests<T> {
    first: *const T,
    stride: usize,
    pub count: usize,
    /// How many sizes, from that of a `T` up, let an element be read where it lies.
    whole_sizes: usize,
}

impl<T: Growable> Requests<T> {
    /// # Safety
    /// `first` is null, or leads to `count` elements of `stride` bytes that outlive the result.
    pub(crate) unsafe fn new(argument: &str, first: *const T, stride: usize, count: usize) -> Outcome<Self> {
        check_array(argument, first, count, limits::BATCH)?;
        let stride = if count == 0 { 0 } else { check_size::<T>(argument, "stride", stride)? };
        let is_aligned = first.is_aligned() && stride.is_multiple_of(align_of::<T>());
        Ok(Self {
            first,
            stride,
            count,
            whole_sizes: if is_aligned { (stride + 1).saturating_sub(size_of::<T>()) } else { 0 },
        })
    }

    /// Where an element lies, of at least `T::FIRST_SIZE` bytes, if the index is below the count.
    #[inline(always)]
    pub(crate) fn element(&self, index: usize) -> *const T {
        self.first.wrapping_byte_add(index * self.stride)
    }

    /// Likewise the one that comes so many after another.
    #[inline(always)]
    pub(crate) fn after(&self, element: *const T, count: usize) -> *const T {
        element.wrapping_byte_add(count * self.stride)
    }

    /// `None` past the end.
    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> Option<*const T> {
        (index < self.count).then(|| self.element(index))
    }

    /// If so, [`Requests::get`] would not refuse it.
    ///
    /// # Safety
    /// It is one of its elements.
    #[inline(always)]
    pub(crate) unsafe fn has_usual_size(&self, element: *const T) -> bool {
        // SAFETY: an element has `stride` bytes, and `size` comes first.
        let size = unsafe { element.cast::<u32>().read_unaligned() } as usize;
        (T::FIRST_SIZE..=self.stride).contains(&size) && size.is_multiple_of(align_of::<T>())
    }

    /// As [`borrowed`].
    ///
    /// # Safety
    /// `index` is below the count.
    #[inline(always)]
    pub(crate) unsafe fn get(&self, index: usize, copy: &mut MaybeUninit<T>) -> Outcome<*const T> {
        let element = self.element(index);
        // SAFETY: passed on. An element has `stride` bytes, and `size` comes first.
        unsafe {
            let further = (element.cast::<u32>().read_unaligned() as usize).wrapping_sub(size_of::<T>());
            if further < self.whole_sizes { Ok(element) } else { copied("request", element, self.stride, copy) }
        }
    }
}

/// Borrows a list of ids. The core checks that the rules have them.
///
/// # Safety
/// `first` is null, or leads to `count` ids that stay as they are for `'a`.
pub(crate) unsafe fn ids<'a, C: CId>(argument: &str, first: *const C, count: usize) -> Outcome<&'a [C::Inner]> {
    const { assert!(size_of::<C>() == size_of::<C::Inner>() && align_of::<C>() == align_of::<C::Inner>()) };
    // SAFETY: passed on.
    if count == 0 { Ok(&[]) } else { unsafe { some_ids(argument, first, count) } }
}

#[inline(never)]
unsafe fn some_ids<'a, C: CId>(argument: &str, first: *const C, count: usize) -> Outcome<&'a [C::Inner]> {
    check_array(argument, first, count, limits::LIST)?;
    if !first.is_aligned() {
        return Err(Failure::invalid(argument, "the pointer is not aligned for a uint32_t"));
    }
    // SAFETY: not null and aligned; and once none is 0, each is a valid `Inner`, which wraps a `NonZeroU32`.
    unsafe {
        std::slice::from_raw_parts(first, count).iter().try_for_each(|id| id.required(argument).map(drop))?;
        Ok(std::slice::from_raw_parts(first.cast(), count))
    }
}

/// # Safety
/// `first` is null, or leads to `length` bytes that stay as they are while they are read.
pub(crate) unsafe fn bytes<'a>(argument: &str, first: *const u8, length: usize, limit: usize) -> Outcome<&'a [u8]> {
    check_array(argument, first, length, limit)?;
    // SAFETY: not null.
    Ok(if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, length) } })
}

/// Ids, each with an amount.
pub(crate) type Pairs<I> = SmallVec<[(I, Amount); 64]>;

/// Reads a list of ids and the list of their amounts, each after its name. `room` is filled only if there are any, since even an
/// empty one is a kilobyte to copy.
///
/// # Safety
/// Each pointer is null, or leads to `count` elements.
#[inline(always)]
pub(crate) unsafe fn pairs<'a, C: CId>(
    ids: (&str, *const C),
    amounts: (&str, *const f64),
    (count, range): (u32, Range),
    room: &'a mut Option<Pairs<C::Inner>>,
) -> Outcome<&'a [(C::Inner, Amount)]> {
    // SAFETY: passed on.
    Ok(if count == 0 { &[] } else { room.insert(unsafe { some_pairs(ids, amounts, count, range) }?) })
}

#[inline(never)]
unsafe fn some_pairs<C: CId>(
    (argument, first): (&str, *const C),
    (amounts_argument, amounts): (&str, *const f64),
    count: u32,
    range: Range,
) -> Outcome<Pairs<C::Inner>> {
    check_array(amounts_argument, amounts, count as usize, limits::LIST)?;
    // SAFETY: passed on; each index is below the count.
    unsafe {
        let pair = |(index, &id)| Ok((id, amount(amounts_argument, range, amounts.add(index).read_unaligned())?));
        ids(argument, first, count as usize)?.iter().enumerate().map(pair).collect()
    }
}

/// # Safety
/// `pointer` is null, or leads to text that ends with a NUL and outlives `'a`.
pub(crate) unsafe fn optional_text<'a>(argument: &str, pointer: *const c_char) -> Outcome<Option<&'a str>> {
    // SAFETY: not null.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose()
        .map_err(|error| Failure::new(WW_ERROR_INVALID_UTF8, argument, format_args!("not valid UTF-8: {error}")))
}

/// # Safety
/// As for [`optional_text`].
pub(crate) unsafe fn text<'a>(argument: &str, pointer: *const c_char) -> Outcome<&'a str> {
    // SAFETY: passed on.
    unsafe { optional_text(argument, pointer) }?.ok_or_else(|| Failure::null(argument))
}

#[inline(always)]
pub(crate) fn amount(argument: &str, range: Range, value: f64) -> Outcome<Amount> {
    range.convert(value).map_err(|cause| Failure::invalid(argument, cause))
}

pub(crate) fn time(argument: &str, shortest: Time, seconds: f64) -> Outcome<Time> {
    convert_time(seconds, shortest).map_err(|cause| Failure::invalid(argument, cause))
}

/// Refuses bits that this release does not know, since ignoring one would drop what the caller asked for.
pub(crate) fn check_bits(argument: &str, bits: u32, known: u32) -> Outcome {
    match bits & !known {
        0 => Ok(()),
        unknown => {
            Err(Failure::invalid(argument, format_args!("this version of the library has no bits {unknown:#x}")))
        }
    }
}

/// A request's `given` mask.
#[derive(Clone, Copy)]
pub(crate) struct Given(pub u32);

impl Given {
    /// `last` is the highest bit that the request has.
    pub(crate) fn new(bits: u32, last: u32) -> Outcome<Self> {
        check_bits("given", bits, last * 2 - 1).map(|()| Self(bits))
    }

    pub(crate) fn value<T>(self, bit: u32, value: T) -> Option<T> {
        (self.0 & bit != 0).then_some(value)
    }

    #[inline(always)]
    pub(crate) fn amount(self, bit: u32, argument: &str, range: Range, value: f64) -> Outcome<Option<Amount>> {
        Ok(if self.0 & bit == 0 { None } else { Some(amount(argument, range, value)?) })
    }

    #[inline(always)]
    pub(crate) fn size(self, bit: u32, argument: &str, value: f64) -> Outcome<Option<Amount>> {
        self.amount(bit, argument, Range::NotNegative, value)
    }

    #[inline(always)]
    pub(crate) fn time(self, bit: u32, argument: &str, shortest: Time, seconds: f64) -> Outcome<Option<Time>> {
        self.value(bit, seconds).map(|seconds| time(argument, shortest, seconds)).transpose()
    }
}
