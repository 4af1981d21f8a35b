//! State that leaves a world, or outlives its rules: entity saves, reloads, snapshots and replicas.
//!
//! All that comes from outside is decoded and checked in full before anything changes. What can be worked out again is
//! never stored: stats, timers and masks are rebuilt, so no input can set them at odds with the rest.

mod envelope;
mod portrait;
mod refit;
mod reload;
mod replica;
mod save;
mod snapshot;
mod terms;
mod wire;

use std::cell::Cell;

pub(crate) use replica::{Mirror, Original, Replication};

use crate::World;
use crate::damage::Lists;
use crate::stats::Set;

/// Snapshots and replica states pass only between libraries that have the same number here. It goes up with each release
/// that changes a result or either format.
pub const SIMULATION_VERSION: u32 = 1;

/// Room that is kept between calls, so that they allocate nothing once warm.
#[derive(Default)]
pub(crate) struct Scratch {
    /// What a hash is taken of.
    bytes: Cell<Vec<u8>>,
    /// For writing a list in the order of its ranks.
    order: Cell<Vec<(u64, usize)>>,
    /// A snapshot is decoded into this world, which then trades its state for the one that is being replaced.
    spare_world: Option<Box<World>>,
    spare_sets: Vec<Set>,
    lists: Lists,
    replica: replica::State,
}
