//! Running other programs.

use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

/// A tool that is not installed. A test suite that meets this is skipped, not failed.
#[derive(Debug)]
pub struct Missing {
    pub tool: &'static str,
    pub how_to_install: &'static str,
}

impl std::fmt::Display for Missing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} is missing. {}", self.tool, self.how_to_install)
    }
}

impl std::error::Error for Missing {}

impl Missing {
    /// Fails with this unless `probe` runs and succeeds.
    pub fn unless(self, probe: &mut Command) -> Result<(), Self> {
        if probe.output().is_ok_and(|output| output.status.success()) { Ok(()) } else { Err(self) }
    }
}

pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn rustc() -> Command {
    Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
}

fn describe(command: &Command) -> String {
    let words: Vec<_> =
        [command.get_program()].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    format!("`{}`", words.join(" "))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {}", describe(command)))?;
    ensure!(status.success(), "{} failed with {status}", describe(command));
    Ok(())
}

/// Runs a command and gives what it printed. Its standard error is shown as it comes.
pub fn output(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {}", describe(command)))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "{} failed with {}\n{text}", describe(command), output.status);
    Ok(text)
}

/// Runs `work` on each item, on all cores, and gives a failure if there was one.
pub fn in_parallel<Item: Sync>(items: &[Item], work: impl Fn(&Item) -> Result<()> + Sync) -> Result<()> {
    let waiting = Mutex::new(items.iter());
    let next = || waiting.lock().ok()?.next();
    std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> =
            (0..cores).map(|_| scope.spawn(|| std::iter::from_fn(next).try_for_each(&work))).collect();
        workers.into_iter().try_for_each(|worker| worker.join().ok().context("a worker panicked")?)
    })
}
