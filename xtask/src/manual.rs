//! The `manual` suite: the manual's examples that need a compiler.

use anyhow::Result;

use crate::c::{Builder, Compiler, Language};

pub fn test() -> Result<()> {
    Builder::new(Compiler::find(Language::C)?)?.check_examples("docs/c-interface.md")
}
