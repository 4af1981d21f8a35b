//! `cargo xtask bench`: measures each row in a process of its own, and prints it beside its target.

mod figure;
mod programs;

use anyhow::{Result, ensure};

use programs::Program;

#[derive(clap::Args)]
pub struct Options {
    /// Measure only the rows whose names contain this
    filter: Option<String>,
    /// Where to measure; everywhere by default
    #[arg(long, value_name = "RUNTIME")]
    on: Vec<programs::Runtime>,
}

pub fn run(options: &Options) -> Result<()> {
    let (filter, mut figures) = (options.filter.as_deref().unwrap_or_default(), Vec::new());
    for program in Program::build(&options.on)? {
        for row in program.rows()?.iter().filter(|row| row.contains(filter)) {
            let figure = program.measure(row)?;
            println!("{figure}");
            figures.push(figure);
        }
    }
    ensure!(!figures.is_empty(), "no row's name contains \"{filter}\"");
    let verdicts: Vec<bool> = figures.iter().filter_map(figure::Figure::meets_target).collect();
    println!("\ntargets met: {} of {}", verdicts.iter().filter(|&&met| met).count(), verdicts.len());
    Ok(())
}
