//! The manual's commands. Those that compile and run its examples are run. Cargo's take minutes and have suites of
//! their own, so they are only parsed.

use std::fs;
use std::io::{self, Error};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{CommandFactory, Parser};

use super::page::{Page, Ran};
use crate::Task;
use crate::files::{files_under, tree};
use crate::process::{Missing, cargo};

/// What a page may use of the checkout, beside the library and its version in `Cargo.toml`.
const BORROWED: [&str; 3] = ["bindings/cpp", "examples", "include"];

/// In `folder`, which stands for the root of a checkout whose library has been built.
pub fn run_those_of(page: &Page, folder: &Path, library: &Path) -> Result<()> {
    let commands = Vec::from_iter(page.blocks.iter().flat_map(|block| block.commands()));
    let uses = |program: &str| commands.iter().any(|line| line.starts_with(program));
    ensure!(uses("cmake") || page.blocks_in("cmake").next().is_none(), "{}: no cmake is run", page.path.display());
    if uses("cmake") {
        let how_to_install = "On Debian and Ubuntu, `apt-get install cmake`.";
        Missing { tool: "CMake", how_to_install }.unless(Command::new("cmake").arg("--version"))?;
    }
    if uses("cmake") || uses("cc ") || uses("c++ ") {
        if !cfg!(unix) {
            return Err(Missing { tool: "a POSIX shell", how_to_install: "It needs Linux or macOS." }.into());
        }
        borrow_checkout(folder, library)?;
    }
    Ok(page.follow(folder, |line| run(line, folder))?)
}

/// Copies, so that no command can write into the checkout.
fn borrow_checkout(folder: &Path, library: &Path) -> Result<()> {
    let copy = |from: &Path, to: &Path| -> Result<()> {
        fs::create_dir_all(to.parent().context("a file has a folder")?)?;
        fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
    };
    for borrowed in BORROWED {
        tree(borrowed)?.iter().filter(|it| it.is_file()).try_for_each(|file| copy(file, &folder.join(file)))?;
    }
    copy("Cargo.toml".as_ref(), &folder.join("Cargo.toml"))?;
    copy(library, &folder.join("target/release").join(library.file_name().context("a library has a name")?))
}

fn run(line: &str, folder: &Path) -> io::Result<Ran> {
    let words = Vec::from_iter(line.split_whitespace());
    let finished = match words[..] {
        ["ww", ..] => return Ok(None),
        ["cargo", "xtask", ..] => {
            let parsed = Task::try_parse_from(&words[1..]);
            return Ok(Some(parsed.map_or_else(|error| (false, error.to_string()), |_| (true, String::new()))));
        }
        ["cargo", ..] => cargo().args(&words[1..]).arg("--help").output()?,
        [program, ..] if ["cc", "c++", "cmake"].contains(&program) || program.starts_with("./") => {
            // Cargo's search path would find a library that the command itself does not.
            let mut shell = Command::new("sh");
            shell.env_remove("LD_LIBRARY_PATH").env_remove("DYLD_FALLBACK_LIBRARY_PATH");
            shell.args(["-c", line]).current_dir(folder).output()?
        }
        _ => return Err(Error::other("is run by no test. Put it in the prose, or teach this suite to check it.")),
    };
    let printed = String::from_utf8_lossy(&[finished.stdout, finished.stderr].concat()).into_owned();
    Ok(Some((finished.status.success(), printed)))
}

/// Each `cargo xtask` that prose or a wrapper's message names must exist, with its flags.
pub fn check_mentions(pages: &[Page]) -> Result<()> {
    for page in pages {
        page.spans().try_for_each(|span| check_mention(span).with_context(|| page.path.display().to_string()))?;
    }
    for file in files_under("bindings", &["cs", "csproj", "h", "hpp", "cpp"])? {
        let text = fs::read_to_string(&file)?;
        text.split('`').try_for_each(|span| check_mention(span).with_context(|| file.display().to_string()))?;
    }
    Ok(())
}

fn check_mention(span: &str) -> Result<()> {
    let mut words = span.split([' ', '\n', '[', ']']);
    let (Some("cargo"), Some("xtask"), Some(name)) = (words.next(), words.next(), words.next()) else { return Ok(()) };
    let tasks = Task::command();
    let task = tasks.find_subcommand(name).with_context(|| format!("`{span}`: there is no task \"{name}\""))?;
    for flag in words.filter_map(|word| word.strip_prefix("--")) {
        ensure!(task.get_arguments().any(|it| it.get_long() == Some(flag)), "`{span}`: there is no --{flag}");
    }
    Ok(())
}
