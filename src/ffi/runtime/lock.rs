//! The table of worlds. Its slots are static, so a handle can always be checked and a lock always be taken, even while
//! another thread destroys that world.
//!
//! A thread comes back to a lock that it holds only through a callback. So a call need not ask which thread it is on
//! until it runs one, or finds the lock taken.

use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::lock_api::{GetThreadId, RawMutex, RawMutexTimed};
use parking_lot::{Mutex, RawThreadId};

use super::handles::{WwWorld, key};
use super::host::Host;
use super::mutex::CallMutex;
use super::result::*;
use crate::base::{Error, Key, is_occupied, limits};

/// Alone on its cache lines, so that worlds on different cores share nothing.
#[repr(align(128))]
pub(super) struct Slot {
    mutex: CallMutex,
    /// That of its world. While it has none, the generation in it is even. Written only under the lock.
    handle: AtomicU64,
    /// The thread that holds the lock, once that has run a callback; else 0.
    holder: AtomicUsize,
    host: Cell<Option<NonNull<Host>>>,
}

// SAFETY: a host is reached only under its slot's lock, and all that it owns may move between threads.
unsafe impl Sync for Slot {}

static SLOTS: [Slot; limits::WORLDS] = [const {
    Slot { mutex: CallMutex::INIT, handle: AtomicU64::new(0), holder: AtomicUsize::new(0), host: Cell::new(None) }
}; _];

/// The slots that were freed, and how many have ever been used.
static VACANT: Mutex<(Vec<u32>, u32)> = Mutex::new((Vec::new(), 0));

/// For each world whose thread waits for another world, the two slots.
static WAITS: Mutex<Vec<(u32, u32)>> = Mutex::new(Vec::new());

/// A world's slot, locked by this thread.
pub(super) struct Locked {
    pub slot: &'static Slot,
    /// This call took the lock. One from a callback finds it held.
    pub is_outermost: bool,
}

/// A call's first try at the lock of the slot that its handle names. It must go on to [`Locked::open`].
///
/// The try waits for all that has been written before it. So the briefest calls make it before they save any register, and do the
/// rest in a function of their own. That is `extern "C"` too, so it cannot unwind and they jump to it.
#[repr(C)]
pub(crate) struct Knock {
    world: WwWorld,
    /// The slot, if it has got its lock.
    taken: Option<&'static Slot>,
}

impl From<WwWorld> for Knock {
    #[inline(always)]
    fn from(world: WwWorld) -> Self {
        Self { world, taken: Some(slot_of(world)).filter(|slot| slot.mutex.try_lock()) }
    }
}

#[inline(always)]
fn slot_of(world: WwWorld) -> &'static Slot {
    &SLOTS[world.id as usize % limits::WORLDS]
}

impl Locked {
    /// Locks a live world, and gives its host.
    #[inline(always)]
    pub(super) fn open(Knock { world, taken }: Knock) -> Outcome<(Self, NonNull<Host>)> {
        let locked = match taken {
            Some(slot) => Self { slot, is_outermost: true },
            None => Self { slot: slot_of(world), is_outermost: slot_of(world).lock_unless_held(world)? },
        };
        let slot = locked.slot;
        match slot.host.get() {
            Some(host) if slot.handle.load(Ordering::Relaxed) == world.id => Ok((locked, host)),
            _ => Err(stale(world)),
        }
    }

    /// Puts a new world into a free slot.
    pub(super) fn occupy(make: impl FnOnce(&'static Slot) -> NonNull<Host>) -> Outcome<WwWorld> {
        let index = {
            let (free, used) = &mut *VACANT.lock();
            if free.is_empty() && (*used as usize) < limits::WORLDS {
                free.push(*used);
                *used += 1;
            }
            free.pop().ok_or_else(|| Error::limit(limits::WORLDS, "worlds at once"))?
        };
        // Whoever holds a free slot runs no callback, and is about to leave.
        let slot = &SLOTS[index as usize];
        slot.mutex.lock();
        let _locked = Self { slot, is_outermost: true };
        let id = Key::new(index, slot.generation() + 1).bits();
        slot.host.set(Some(make(slot)));
        slot.handle.store(id, Ordering::Relaxed);
        Ok(WwWorld { id })
    }

    /// Makes the world's handle stale.
    pub(super) fn close(&self) {
        self.slot.host.set(None);
        self.slot.handle.fetch_add(1 << u32::BITS, Ordering::Relaxed);
    }
}

impl Drop for Locked {
    #[inline(always)]
    fn drop(&mut self) {
        if self.is_outermost {
            self.slot.holder.store(0, Ordering::Relaxed);
            // SAFETY: this call took it.
            unsafe { self.slot.mutex.unlock() };
        }
    }
}

impl Slot {
    /// To be called under the lock, before any callback.
    #[inline(always)]
    pub(super) fn expect_calls_from_this_thread(&self) {
        if self.holder.load(Ordering::Relaxed) == 0 {
            self.holder.store(this_thread(), Ordering::Relaxed);
        }
    }

    /// Lets a new world have it, once the callbacks of the one that was closed are all over.
    pub(super) fn vacate(&self) {
        // A slot that has used up its generations is retired, so that no handle is ever issued twice.
        if self.generation() != 0 {
            VACANT.lock().0.push(self.index());
        }
    }

    fn index(&self) -> u32 {
        self.handle.load(Ordering::Relaxed) as u32
    }

    fn generation(&self) -> u32 {
        (self.handle.load(Ordering::Relaxed) >> u32::BITS) as u32
    }

    fn is_held_by_this_thread(&self) -> bool {
        self.holder.load(Ordering::Relaxed) == this_thread()
    }

    /// Gives whether it took the lock. A stale handle does not wait for the slot's next world.
    #[cold]
    #[inline(never)]
    fn lock_unless_held(&self, world: WwWorld) -> Outcome<bool> {
        if self.is_held_by_this_thread() {
            Ok(false)
        } else if self.handle.load(Ordering::Relaxed) == world.id && is_occupied((world.id >> u32::BITS) as u32) {
            self.wait().map(|()| true)
        } else {
            Err(stale(world))
        }
    }

    /// Waits for the lock, unless that would never end: callbacks of two worlds may each call the other.
    #[inline(never)]
    fn wait(&self) -> Outcome {
        if self.mutex.try_lock_for(Duration::from_millis(2)) {
            return Ok(());
        }
        let (wanted, used) = (self.index(), VACANT.lock().1);
        let held: Vec<u32> = (0..used).filter(|&index| SLOTS[index as usize].is_held_by_this_thread()).collect();
        {
            let mut waits = WAITS.lock();
            let next = |slot: &u32| waits.iter().find(|wait| wait.0 == *slot).map(|wait| wait.1);
            if std::iter::successors(Some(wanted), next).any(|slot| held.contains(&slot)) {
                let cause = "busy: a callback of that world is waiting for the world whose callback made this call";
                return Err(Failure::new(WW_ERROR_BUSY, "world", cause));
            }
            waits.extend(held.iter().map(|&slot| (slot, wanted)));
        }
        self.mutex.lock();
        WAITS.lock().retain(|wait| !held.contains(&wait.0));
        Ok(())
    }
}

fn this_thread() -> usize {
    RawThreadId.nonzero_thread_id().get()
}

#[cold]
fn stale(world: WwWorld) -> Failure {
    key("world", world.id).err().unwrap_or_else(|| {
        Failure::new(
            WW_ERROR_INVALID_HANDLE,
            "world",
            "no such world: it was destroyed, or the handle was never issued",
        )
    })
}
