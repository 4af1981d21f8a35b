//! `cargo xtask bench`: measures each row in a process of its own, and prints it beside its target.

mod chart;
mod figure;
mod page;
mod programs;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::process::{self, Missing};
use figure::Figure;
use programs::{Programs, Runtime};

#[derive(clap::Args)]
pub struct Options {
    /// Measure only the rows whose names contain this
    filter: Option<String>,
    /// Where to measure; everywhere by default
    #[arg(long, value_name = "RUNTIME")]
    on: Vec<Runtime>,
    /// Measure everything, and write the figures and the chart of docs/performance.md
    #[arg(long, conflicts_with_all = ["filter", "on"])]
    write: bool,
    /// Time nothing, and check that the C# workloads compile and end with the right health
    #[arg(long, exclusive = true)]
    check: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if options.check {
        return check();
    }
    let (filter, mut figures) = (options.filter.as_deref().unwrap_or_default(), Vec::new());
    let (mut programs, may_skip) = (Programs::timed(), options.on.is_empty() && !options.write);
    for &runtime in if options.on.is_empty() { Runtime::value_variants() } else { &options.on } {
        let rows = match programs.rows(runtime) {
            Err(error) if may_skip && error.is::<Missing>() => {
                println!("{} is skipped: {error}", runtime.name());
                continue;
            }
            rows => rows?,
        };
        for row in rows.iter().filter(|row| row.contains(filter)) {
            let figure = programs.measure(runtime, row)?;
            println!("{figure}");
            figures.push(figure);
        }
    }
    ensure!(!figures.is_empty(), "no row's name contains \"{filter}\"");
    figures.extend(Figure::garbage_of(&figures).inspect(|garbage| println!("{garbage}")));
    let verdicts: Vec<bool> = figures.iter().filter_map(Figure::meets_target).collect();
    println!("\ntargets met: {} of {}", verdicts.iter().filter(|&&is_met| is_met).count(), verdicts.len());
    if options.write {
        chart::draw(&figures).and_then(|()| page::write(&figures))?;
    }
    Ok(())
}

pub fn check() -> Result<()> {
    process::run(Programs::default().command(Runtime::Dotnet)?.arg("--check"))
}
