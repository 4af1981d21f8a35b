//! The C interface, from which cbindgen writes `include/woundwork.h`. Doc comments on `pub` items here become the
//! header's, and `conventions.txt` opens it.
//!
//! An entry point converts, calls and converts back. Its `unsafe` blocks only pass on what the conventions ask of the
//! caller: that a pointer which is not null leads to as much memory as the call says.
//!
//! The module is public only so that tests and benchmarks can call it. It is no part of the Rust interface.

// In the order of the header. The blank lines keep rustfmt from sorting them.
mod result;

mod handles;

mod library;

mod world;

mod names;

mod entity;

mod modifiers;

mod pools;

mod hit;

mod damage;

mod preview;

mod healing;

mod status;

mod status_queries;

mod events;

mod hooks;

mod subscribe;

mod drain;

mod state;

mod quiet;
mod replica;

// Plumbing that the header does not show.
mod batch;
mod callbacks;
mod host;
mod input;
mod lock;
mod output;
mod payload;

pub use self::{
    damage::*, drain::*, entity::*, events::*, handles::*, healing::*, hit::*, hooks::*, library::*, modifiers::*,
    names::*, pools::*, preview::*, replica::*, result::*, state::*, status::*, status_queries::*, subscribe::*,
    world::*,
};

#[cfg(test)]
mod tests;
