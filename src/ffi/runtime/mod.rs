//! What every entry point stands on: result codes, handles, the lock, the guard against panics, and the caller's memory.

// In the order of the header. The blank line keeps rustfmt from sorting them.
mod result;

mod batch;
mod handles;
mod host;
pub(crate) mod input;
mod lent;
mod lock;
mod log;
mod mutex;
mod output;

pub(crate) use self::{batch::*, host::*, input::*, lent::*, lock::Knock, log::*, output::*};
pub use self::{handles::*, result::*};
