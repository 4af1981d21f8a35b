//! Replication. The authority writes an entity's state as bytes, and a replica elsewhere takes them. Each state is whole,
//! so the newest to arrive is all that counts.

mod authority;
mod mirror;
mod state;

pub(crate) use authority::Replication;
pub(crate) use mirror::{Mirror, Original};
pub(super) use state::State;
