//! Entity saves: plain values, by name, that outlive a patch.

mod format;
mod load;
mod numbers;
mod write;
