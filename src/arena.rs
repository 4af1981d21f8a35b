//! Storage behind handles. Slots are reused in a fixed order, so equal histories hand out equal handles.

use std::num::NonZeroU64;
use std::ops::{Index, IndexMut};

/// A slot's index and the generation that it had when the key was issued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Key(NonZeroU64);

impl Key {
    /// `generation` is odd, as that of every occupied slot is.
    #[inline]
    pub(crate) fn new(index: u32, generation: u32) -> Self {
        const FIRST: NonZeroU64 = NonZeroU64::new(1 << 32).unwrap();
        debug_assert!(is_occupied(generation));
        Self(FIRST | (u64::from(generation) << 32 | u64::from(index)))
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }

    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn index(self) -> u32 {
        self.0.get() as u32
    }

    #[inline]
    pub(crate) fn generation(self) -> u32 {
        (self.0.get() >> 32) as u32
    }
}

/// A generation goes up when its slot is taken and again when it is freed.
#[inline]
pub(crate) fn is_occupied(generation: u32) -> bool {
    generation % 2 == 1
}

/// What an arena holds. The generation lies inside the value, to share its cache line and its padding.
pub(crate) trait Slot {
    fn generation(&self) -> u32;
    fn set_generation(&mut self, generation: u32);
}

/// Implements [`Slot`] for a struct with a `generation` field.
macro_rules! slot {
    ($type:ty) => {
        impl $crate::arena::Slot for $type {
            #[inline]
            fn generation(&self) -> u32 {
                self.generation
            }

            #[inline]
            fn set_generation(&mut self, generation: u32) {
                self.generation = generation;
            }
        }
    };
}
pub(crate) use slot;

pub(crate) struct Arena<T> {
    slots: Vec<T>,
    free: Vec<u32>,
    len: usize,
}

impl<T: Slot> Arena<T> {
    pub(crate) const fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), len: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn insert(&mut self, mut value: T) -> Key {
        self.len += 1;
        if let Some(index) = self.free.pop() {
            value.set_generation(self[index].generation() + 1);
            self[index] = value;
            return self.key_at(index);
        }
        value.set_generation(1);
        push_frugally(&mut self.slots, value);
        Key::new(self.slots.len() as u32 - 1, 1)
    }

    /// Frees an occupied slot. Its value stays until the slot is taken again.
    pub(crate) fn remove(&mut self, index: u32) {
        debug_assert!(is_occupied(self[index].generation()));
        let generation = self[index].generation().wrapping_add(1);
        self[index].set_generation(generation);
        self.len -= 1;
        // A slot that has used up its generations is retired, so that no handle is ever issued twice.
        if generation != 0 {
            self.free.push(index);
        }
    }

    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<&T> {
        let slot = self.slots.get(key.index() as usize)?;
        (slot.generation() == key.generation() && is_occupied(key.generation())).then_some(slot)
    }

    #[inline]
    pub(crate) fn contains(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    /// The key of an occupied slot.
    #[inline]
    pub(crate) fn key_at(&self, index: u32) -> Key {
        Key::new(index, self[index].generation())
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = Key> + Clone {
        (0..self.slots.len() as u32).filter(|&i| is_occupied(self[i].generation())).map(|i| self.key_at(i))
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;
    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.slots[index as usize]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.slots[index as usize]
    }
}

/// Pushes, growing by an eighth: doubling would leave up to half of each entity's memory unused.
#[inline]
pub(crate) fn push_frugally<T>(list: &mut Vec<T>, value: T) {
    if list.len() == list.capacity() {
        list.reserve_exact((list.len() / 8).max(16));
    }
    list.push(value);
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Cell {
        generation: u32,
    }
    slot!(Cell);

    #[test]
    fn a_reused_slot_refuses_its_old_key_and_a_free_slot_refuses_every_key() {
        let mut arena = Arena::new();
        let old = arena.insert(Cell { generation: 0 });
        arena.remove(old.index());
        assert!((0..4).all(|generation| Key::from_bits(generation << 32).is_none_or(|key| !arena.contains(key))));
        let new = arena.insert(Cell { generation: 0 });
        assert_eq!(new.index(), old.index());
        assert!(arena.contains(new) && !arena.contains(old));
    }

    #[test]
    fn a_slot_is_retired_before_its_generation_repeats() {
        let mut arena = Arena::new();
        let first = arena.insert(Cell { generation: 0 });
        arena[0].generation = u32::MAX;
        arena.remove(0);
        assert_eq!(arena.insert(Cell { generation: 0 }).index(), 1);
        assert!(!arena.contains(first));
        assert_eq!(arena.len(), 1);
    }
}
