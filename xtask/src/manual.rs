//! The `manual` suite: the examples in C and C++, and the commands, of every page.
//!
//! The `rust` suite runs rules, scenarios and `ww`. The `unity` and `unreal` suites compile what needs their stand-ins.

mod commands;
mod page;

use std::fs;
use std::path::{Path, absolute};

use anyhow::{Context, Result, ensure};

use crate::c::{Compiler, Language, shared_library};
use crate::cpp::HEADERS;
use crate::files::fresh_folder;
use crate::process::output;
use page::Page;

pub fn test() -> Result<()> {
    let pages = Page::all(Path::new("."))?;
    commands::check_mentions(&pages)?;
    let (c, cpp) = (Compiler::find(Language::C)?, Compiler::find(Language::Cpp)?);
    let (library, _) = shared_library()?;
    for page in &pages {
        let folder = fresh_folder(&absolute("target/manual")?)?;
        compile(&c, page, "c", "#include <stdio.h>\n#include \"woundwork.h\"\n", &folder)?;
        if !is_for_unreal(page) {
            compile(&cpp, page, "cpp", "", &folder)?;
        }
        commands::run_those_of(page, &folder, &library)?;
    }
    println!("{} pages: their C and C++ compile, and their commands work", pages.len());
    Ok(())
}

fn is_for_unreal(page: &Page) -> bool {
    page.path.to_string_lossy().contains("unreal")
}

/// As one file, so that an example can use what those above it include.
fn compile(compiler: &Compiler, page: &Page, language: &str, prelude: &str, folder: &Path) -> Result<()> {
    let text = String::from_iter(page.blocks_in(language).map(|block| &*block.text));
    if !text.is_empty() {
        let source = folder.join("examples").with_extension(language);
        fs::write(&source, [prelude, &text].concat())?;
        let only_syntax = if compiler.is_msvc() { "/Zs" } else { "-fsyntax-only" };
        output(compiler.command().args([only_syntax, "-I", HEADERS]).arg(source))
            .with_context(|| format!("an example in {} does not compile", page.path.display()))?;
    }
    Ok(())
}

fn examples(language: &str, is_wanted: fn(&Page) -> bool) -> Result<Vec<String>> {
    let pages = Page::all(Path::new("."))?;
    let blocks = pages.iter().filter(|page| is_wanted(page)).flat_map(|page| page.blocks_in(language));
    let examples = Vec::from_iter(blocks.map(|block| block.text.clone()));
    ensure!(!examples.is_empty(), "the manual has no {language} examples");
    Ok(examples)
}

pub fn csharp_examples() -> Result<Vec<String>> {
    examples("csharp", |_| true)
}

/// The C++ of each page that has "unreal" in its path.
pub fn unreal_examples() -> Result<Vec<String>> {
    examples("cpp", is_for_unreal)
}
