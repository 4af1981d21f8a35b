//! Amounts, time, ids, errors, limits, and the containers that the rest is built from.

mod amount;
mod arena;
mod boxed_array;
mod capacity;
mod dice;
mod error;
mod flags;
mod ids;
mod lazy_value;
pub mod limits;
mod reason;
mod sets;
mod sorted_map;
mod sorting;
mod time;
mod topological_order;
mod wheel;
mod words;

pub use self::{amount::*, error::*, ids::*, reason::*, time::*, words::*};
pub(crate) use self::{
    arena::*, boxed_array::*, capacity::*, dice::*, flags::*, lazy_value::*, sets::*, sorted_map::*, sorting::*,
    topological_order::*, wheel::*,
};

/// A copy that the compiler may not merge with the original. A rare call gets one, so that the original can stay in
/// registers.
pub(crate) use std::hint::black_box as apart;

/// Marks a branch as seldom taken, with no call that would make the compiler save registers.
#[cold]
#[inline(always)]
pub(crate) fn rarely() {}

/// Tells the compiler that it is seldom so, which keeps that branch's values out of the usual one's registers.
/// `branches::unlikely` does the same, but costs a bare hit five more instructions.
#[inline(always)]
pub(crate) fn seldom(is_so: bool) -> bool {
    if is_so {
        rarely();
    }
    is_so
}

/// Starts to bring an element into the cache, whether or not there is one. Unlike a read, it makes nothing wait.
#[inline(always)]
pub(crate) fn prefetch_at<T>(list: &[T], index: u32) {
    branches::prefetch_read_data::<T, 0>(list.as_ptr().wrapping_add(index as usize));
}
