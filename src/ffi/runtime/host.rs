//! A world behind a C handle, and how calls reach it from inside its own callbacks.
//!
//! The core hands each callback a reference to the world. While that callback runs, `Host::access` holds that
//! reference, and calls from inside it go through it. So no `&mut World` is ever aliased, and a hook, which gets only
//! a shared one, cannot change anything.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ptr::NonNull;

use libc::c_void;

use super::handles::WwWorld;
use super::lent::Lent;
use super::lock::{Knock, Locked, Slot};
use super::log::log;
use super::output::Output;
use super::result::*;
use crate::base::seldom;
use crate::model::{Entity, Part, TraceStep};
use crate::world::World;

#[derive(Clone, Copy)]
enum Access {
    Exclusive(NonNull<World>),
    Shared(NonNull<World>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Running,
    /// A call panicked, so the world may be half changed.
    Broken,
    /// Its handle is stale. It is freed once the outermost call on it ends.
    Destroyed,
}

/// A subscription's `release` and its argument.
type Release = (unsafe extern "C" fn(*mut c_void), *mut c_void);

pub(crate) struct Host {
    /// From `Box::into_raw`; `None` once it is freed.
    world: Cell<Option<NonNull<World>>>,
    access: Cell<Access>,
    slot: &'static Slot,
    fate: Cell<Fate>,
    /// Something waits for the outermost call to end. Foreign code that may call back in is safe to run only then.
    has_chores: Cell<bool>,
    releases: RefCell<VecDeque<Release>>,
    pub drained: RefCell<Lent>,
    /// Handlers of one world never run within each other.
    pub delivered: RefCell<Lent>,
    pub trace: Cell<Vec<TraceStep>>,
    pub parts: Cell<Vec<Part>>,
    /// A finder's answer, while it runs.
    pub found: RefCell<Option<Vec<Entity>>>,
}

impl Host {
    pub(crate) fn create(world: World) -> Outcome<WwWorld> {
        Locked::occupy(|slot| {
            let world = NonNull::from(Box::leak(Box::new(world)));
            NonNull::from(Box::leak(Box::new(Self {
                world: Cell::new(Some(world)),
                access: Cell::new(Access::Exclusive(world)),
                slot,
                fate: Cell::new(Fate::Running),
                has_chores: Cell::new(false),
                releases: RefCell::default(),
                drained: RefCell::default(),
                delivered: RefCell::default(),
                trace: Cell::default(),
                parts: Cell::default(),
                found: RefCell::default(),
            })))
        })
    }

    pub(crate) fn destroy(world: WwWorld) -> WwResult {
        enter(world, |host, locked| {
            if let Access::Shared(_) = host.access.get() {
                return Err(in_hook());
            }
            locked.close();
            host.meet(Fate::Destroyed);
            Ok(())
        })
    }

    fn meet(&self, fate: Fate) {
        if self.fate.get() != Fate::Destroyed {
            self.fate.set(fate);
        }
        self.has_chores.set(true);
    }

    /// Runs a handler, with calls from inside it going through the reference that the core gave.
    pub(crate) fn lend_exclusive(&self, world: &mut World, callback: impl FnOnce()) {
        self.lend(Access::Exclusive(NonNull::from(world)), callback);
    }

    /// Runs a hook likewise.
    pub(crate) fn lend_shared(&self, world: &World, callback: impl FnOnce()) {
        self.lend(Access::Shared(NonNull::from(world)), callback);
    }

    fn lend(&self, access: Access, callback: impl FnOnce()) {
        if self.fate.get() == Fate::Running {
            self.slot.expect_calls_from_this_thread();
            let outer = self.access.replace(access);
            callback();
            self.access.set(outer);
        }
    }

    pub(crate) fn release_later(&self, release: Release) {
        self.releases.borrow_mut().push_back(release);
        self.has_chores.set(true);
    }

    fn running(&self) -> Outcome<Access> {
        if self.fate.get() == Fate::Running { Ok(self.access.get()) } else { Err(broken()) }
    }

    /// Runs as the outermost call ends, when nothing borrows the world.
    fn do_chores(&self) {
        self.slot.expect_calls_from_this_thread();
        if let (Fate::Running | Fate::Destroyed, Some(mut world)) = (self.fate.get(), self.world.get()) {
            // SAFETY: nothing else borrows the world, and this borrow ends before the log callback runs.
            let warnings = unsafe { world.as_mut() }.take_warnings();
            warnings.iter().for_each(log);
        }
        loop {
            if self.fate.get() == Fate::Destroyed
                && let Some(world) = self.world.take()
            {
                // SAFETY: it came from a box, and with its handle stale no call can reach it.
                drop(unsafe { Box::from_raw(world.as_ptr()) });
            }
            let Some((release, user)) = self.releases.borrow_mut().pop_front() else { break };
            // SAFETY: the host gave this function for this argument.
            unsafe { release(user) };
        }
        self.has_chores.set(false);
    }
}

/// Locks a world and runs one call on it.
fn enter(world: impl Into<Knock>, call: impl FnOnce(&Host, &Locked) -> Outcome) -> WwResult {
    guard(|| {
        let (locked, pointer) = Locked::open(world.into())?;
        // SAFETY: the lock is held, and only the outermost call frees the host, below.
        let host = unsafe { pointer.as_ref() };
        let outcome = catch(|| call(host, &locked)).inspect_err(|_| host.meet(Fate::Broken)).flatten();
        // SAFETY: as above.
        if seldom(host.has_chores.get()) && locked.is_outermost { unsafe { leave(pointer, outcome) } } else { outcome }
    })
}

/// Does the chores, and gives the call's outcome after them.
///
/// # Safety
/// The outermost call on the host is ending, and does not use it again.
#[cold]
#[inline(never)]
unsafe fn leave(pointer: NonNull<Host>, outcome: Outcome) -> Outcome {
    // SAFETY: the lock is held.
    let host = unsafe { pointer.as_ref() };
    host.do_chores();
    if host.fate.get() != Fate::Destroyed {
        return outcome.and(host.running().map(drop));
    }
    // SAFETY: it came from a box, its slot no longer leads to it, and its world and callbacks are gone.
    unsafe { Box::from_raw(pointer.as_ptr()) }.slot.vacate();
    outcome
}

/// Runs a call that only reads the world.
pub(crate) fn query<O: Output>(world: WwWorld, output: O, call: impl FnOnce(&World) -> Outcome<O::Value>) -> WwResult {
    query_with_host(world, output, |world, _| call(world))
}

pub(crate) fn query_with_host<O: Output>(
    world: WwWorld,
    output: O,
    call: impl FnOnce(&World, &Host) -> Outcome<O::Value>,
) -> WwResult {
    enter(world, |host, _| {
        let (Access::Exclusive(world) | Access::Shared(world)) = host.running()?;
        output.check()?;
        // SAFETY: this is the innermost reference to the world, and its holder is waiting for this call.
        call(unsafe { world.as_ref() }, host).map(|value| output.write(value))
    })
}

/// Runs a call that may change the world.
pub(crate) fn change<O: Output>(
    world: impl Into<Knock>,
    output: O,
    call: impl FnOnce(&mut World) -> Outcome<O::Value>,
) -> WwResult {
    change_with_host(world, output, |world, _| call(world))
}

pub(crate) fn change_with_host<O: Output>(
    world: impl Into<Knock>,
    output: O,
    call: impl FnOnce(&mut World, &Host) -> Outcome<O::Value>,
) -> WwResult {
    enter(world, |host, _| {
        let Access::Exclusive(mut world) = host.running()? else { return Err(in_hook()) };
        output.check()?;
        // SAFETY: this is the innermost reference to the world, it is exclusive, and its holder is waiting for this
        // call.
        let world = unsafe { world.as_mut() };
        let value = call(world, host);
        if seldom(world.store.has_warnings()) {
            host.has_chores.set(true);
        }
        value.map(|value| output.write(value))
    })
}

#[cold]
fn in_hook() -> Failure {
    Failure::new(
        WW_ERROR_IN_HOOK,
        "world",
        "a hook may only make queries, and no preview. Do this from a handler instead.",
    )
}

#[cold]
fn broken() -> Failure {
    Failure::new(WW_ERROR_BROKEN, "world", "a bug in Woundwork broke this world, so it can only be destroyed")
}
