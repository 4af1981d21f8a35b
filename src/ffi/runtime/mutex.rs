//! The mutex that each call takes. It is released by a plain store, since the atomic exchange that parking_lot and the
//! standard library release by costs a third of a bare hit.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use parking_lot::lock_api::{GuardNoSend, RawMutex, RawMutexTimed};
use parking_lot::{Condvar, FairMutex, Mutex};

/// How often a waiter looks before it sleeps. Most calls are over by then.
const SPINS: u32 = 200;
/// A holder may miss a waiter that comes just as it leaves, so a waiter looks again this often.
const LOOK_AGAIN: Duration = Duration::from_millis(1);

/// Only `is_taken` keeps threads apart. The rest lets them sleep, and take turns.
pub(super) struct CallMutex {
    is_taken: AtomicBool,
    waiters: AtomicU32,
    /// Held by the waiter whose turn is next.
    queue: FairMutex<()>,
    sleep: Mutex<()>,
    released: Condvar,
}

impl CallMutex {
    #[inline(always)]
    fn take(&self) -> bool {
        !self.is_taken.swap(true, Ordering::Acquire)
    }

    /// Gives whether it took the mutex in time.
    fn wait(&self, deadline: Option<Instant>) -> bool {
        self.waiters.fetch_add(1, Ordering::SeqCst);
        let turn = deadline.map_or_else(|| Some(self.queue.lock()), |deadline| self.queue.try_lock_until(deadline));
        let is_held = turn.is_some() && self.wait_as_the_next(deadline);
        self.waiters.fetch_sub(1, Ordering::Relaxed);
        is_held
    }

    fn wait_as_the_next(&self, deadline: Option<Instant>) -> bool {
        let take_if_free = || !self.is_locked() && self.take();
        if (0..SPINS).inspect(|_| std::hint::spin_loop()).any(|_| take_if_free()) {
            return true;
        }
        let mut sleep = self.sleep.lock();
        while !take_if_free() {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return false;
            }
            self.released.wait_for(&mut sleep, LOOK_AGAIN);
        }
        true
    }

    #[cold]
    fn wake_the_next(&self) {
        drop(self.sleep.lock());
        self.released.notify_one();
    }
}

// SAFETY: a thread holds it only after it has changed `is_taken` from false to true, and only the holder changes it back.
unsafe impl RawMutex for CallMutex {
    #[allow(clippy::declare_interior_mutable_const, reason = "the trait asks for it")]
    const INIT: Self = Self {
        is_taken: AtomicBool::new(false),
        waiters: AtomicU32::new(0),
        queue: FairMutex::new(()),
        sleep: Mutex::new(()),
        released: Condvar::new(),
    };
    type GuardMarker = GuardNoSend;

    /// It fails while others wait, so that a busy thread cannot starve them.
    #[inline(always)]
    fn try_lock(&self) -> bool {
        self.waiters.load(Ordering::Relaxed) == 0 && !self.is_locked() && self.take()
    }

    fn lock(&self) {
        self.wait(None);
    }

    #[inline(always)]
    unsafe fn unlock(&self) {
        self.is_taken.store(false, Ordering::Release);
        if self.waiters.load(Ordering::Relaxed) > 0 {
            self.wake_the_next();
        }
    }

    fn is_locked(&self) -> bool {
        self.is_taken.load(Ordering::Relaxed)
    }
}

// SAFETY: as above.
unsafe impl RawMutexTimed for CallMutex {
    type Duration = Duration;
    type Instant = Instant;

    fn try_lock_for(&self, timeout: Duration) -> bool {
        self.try_lock_until(Instant::now() + timeout)
    }

    fn try_lock_until(&self, deadline: Instant) -> bool {
        self.wait(Some(deadline))
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use parking_lot::lock_api::Mutex;

    use super::*;

    #[test]
    fn threads_that_all_want_it_never_hold_it_at_once() {
        let count = Mutex::<CallMutex, u32>::new(0);
        let add = |round: u32| {
            let mut count = count.try_lock().unwrap_or_else(|| count.lock());
            let before = *count;
            if round.is_multiple_of(64) {
                thread::yield_now();
            }
            *count = before + 1;
        };
        thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| (0..2_000).for_each(add))));
        assert_eq!(count.into_inner(), 8_000);
    }

    #[test]
    fn a_thread_that_comes_straight_back_goes_after_one_that_waits() {
        let order = Mutex::<CallMutex, _>::new(Vec::new());
        let held = order.lock();
        thread::scope(|scope| {
            scope.spawn(|| order.lock().push("waiter"));
            while !unsafe { order.raw() }.queue.is_locked() {
                thread::yield_now();
            }
            drop(held);
            order.try_lock().unwrap_or_else(|| order.lock()).push("holder");
        });
        assert_eq!(order.into_inner(), ["waiter", "holder"]);
    }

    #[test]
    fn a_waiter_that_gives_up_leaves_it_as_it_was() {
        let mutex = Mutex::<CallMutex, ()>::new(());
        let held = mutex.lock();
        assert!(mutex.try_lock_for(Duration::from_millis(2)).is_none());
        drop(held);
        assert!(mutex.try_lock().is_some());
    }
}
