//! Storage behind handles. Slots are reused in a fixed order, so equal histories hand out equal handles.

use std::num::NonZeroU64;
use std::ops::{Index, IndexMut};

use super::prefetch_at;

/// A slot's index and the generation that it had when the key was issued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Key(NonZeroU64);

impl Key {
    /// `generation` is odd, as that of every occupied slot is.
    pub(crate) fn new(index: u32, generation: u32) -> Self {
        const FIRST: NonZeroU64 = NonZeroU64::new(1 << 32).unwrap();
        debug_assert!(is_occupied(generation));
        Self(FIRST | (u64::from(generation) << 32 | u64::from(index)))
    }

    /// It sorts before every other.
    pub(crate) const LEAST: Self = Self(NonZeroU64::MIN);

    /// No arena ever issues it.
    pub(crate) const NOWHERE: Self = Self(NonZeroU64::MAX);

    pub(crate) fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }

    pub(crate) fn bits(self) -> u64 {
        self.0.get()
    }

    pub(crate) fn index(self) -> u32 {
        self.0.get() as u32
    }

    pub(crate) fn generation(self) -> u32 {
        (self.0.get() >> 32) as u32
    }
}

/// A generation goes up when its slot is taken and again when it is freed.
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
        impl $crate::base::Slot for $type {
            fn generation(&self) -> u32 {
                self.generation
            }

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

    pub(crate) fn get(&self, key: Key) -> Option<&T> {
        let slot = self.slots.get(key.index() as usize)?;
        (slot.generation() == key.generation() && is_occupied(key.generation())).then_some(slot)
    }

    pub(crate) fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.contains(key).then(|| &mut self[key.index()])
    }

    pub(crate) fn contains(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, index: u32) {
        prefetch_at(&self.slots, index);
    }

    /// What a slot holds, even a free one.
    pub(crate) fn peek(&self, index: u32) -> Option<&T> {
        self.slots.get(index as usize)
    }

    /// `None` if there is no such slot, or it is free.
    pub(crate) fn occupant(&self, index: u32) -> Option<Key> {
        self.slots.get(index as usize).filter(|slot| is_occupied(slot.generation())).map(|_| self.key_at(index))
    }

    /// Every key of this slot with a generation up to this one has been freed.
    pub(crate) fn last_freed(&self, index: u32) -> u32 {
        self.peek(index).map_or(0, |slot| slot.generation().wrapping_sub(1))
    }

    /// The key of an occupied slot.
    pub(crate) fn key_at(&self, index: u32) -> Key {
        Key::new(index, self[index].generation())
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = Key> + Clone {
        (0..self.slots.len() as u32).filter_map(|index| self.occupant(index))
    }

    /// Each slot's generation, and the free slots in order: all that decides which keys come next.
    pub(crate) fn layout(&self) -> (impl ExactSizeIterator<Item = u32>, &[u32]) {
        (self.slots.iter().map(Slot::generation), &self.free)
    }

    /// Starts to take on a [layout](Self::layout): push each slot, push each free one, and then finish.
    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.free.clear();
        self.len = 0;
    }

    pub(crate) fn push_slot(&mut self, generation: u32, mut value: T) {
        value.set_generation(generation);
        self.len += usize::from(is_occupied(generation));
        push_frugally(&mut self.slots, value);
    }

    /// `None` unless the slot is free and not listed yet. Until the finish it looks occupied, which shows a repeat.
    pub(crate) fn push_free(&mut self, index: u32) -> Option<()> {
        let slot =
            self.slots.get_mut(index as usize).filter(|it| it.generation() != 0 && !is_occupied(it.generation()))?;
        slot.set_generation(slot.generation() + 1);
        self.free.push(index);
        Some(())
    }

    pub(crate) fn finish_layout(&mut self) {
        for &index in &self.free {
            let slot = &mut self.slots[index as usize];
            slot.set_generation(slot.generation() - 1);
        }
    }

    /// The number of slots, occupied or not.
    pub(crate) fn span(&self) -> usize {
        self.slots.len()
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;
    fn index(&self, index: u32) -> &T {
        &self.slots[index as usize]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.slots[index as usize]
    }
}

/// Pushes, growing by an eighth: doubling would leave up to half of each entity's memory unused.
#[inline(always)]
pub(crate) fn push_frugally<T>(list: &mut Vec<T>, value: T) {
    make_way(list);
    list.push(value);
}

/// Grows the list likewise if it is full. A value that is only read after this need not be kept across a call.
#[inline(always)]
pub(crate) fn make_way<T>(list: &mut Vec<T>) {
    #[cold]
    #[inline(never)]
    fn grow<T>(list: &mut Vec<T>) {
        list.reserve_exact((list.len() / 8).max(16));
    }
    while list.len() == list.capacity() {
        grow(list);
    }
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
