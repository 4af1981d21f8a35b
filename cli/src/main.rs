//! `ww`: runs Woundwork scenarios from the command line.

mod expectation;
mod lines;
mod log;
mod output;
mod runner;
mod scenario;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use woundwork::{Time, limits};

use output::{Output, complain};
use runner::Verdict;
use scenario::Scenario;

/// The highest `--fps`.
const MOST_FPS: f64 = 1_000_000.0;
/// The most frames that `--fps` may cut a scenario's waits into.
const MOST_FRAMES: f64 = 1e9;

const EXPECTATION_FAILED: u8 = 1;
const UNUSABLE: u8 = 2;

#[derive(Parser)]
#[command(name = "ww", version, about = "Woundwork's combat rules, without an engine")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scenario, print its combat log and check its expectations
    #[command(
        after_help = "Exits 0 when every expectation holds, 1 when one does not, and 2 for a file that it cannot use."
    )]
    Run(Run),
}

#[derive(Args)]
struct Run {
    /// The scenario file
    file: PathBuf,
    /// Print one JSON object for each line, in place of the log for people
    #[arg(long)]
    json: bool,
    /// Cut each wait into frames of 1/N s, which changes nothing
    #[arg(long, value_name = "N", value_parser = frame_at_rate, allow_negative_numbers = true)]
    fps: Option<Time>,
    /// Use this seed in place of the file's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

fn frame_at_rate(rate: &str) -> Result<Time, String> {
    let rate = rate.parse::<f64>().ok().filter(|rate| (1.0..=MOST_FPS).contains(rate));
    rate.and_then(|rate| Time::from_seconds(1.0 / rate)).ok_or(format!("must be a number from 1 to {MOST_FPS}"))
}

fn main() -> ExitCode {
    match Arguments::parse().command {
        Command::Run(arguments) => run(&arguments).map_or_else(ExitCode::from, |()| ExitCode::SUCCESS),
    }
}

fn run(arguments: &Run) -> Result<(), u8> {
    let scenario = Scenario::load(&arguments.file, complain).ok_or(UNUSABLE)?;
    let frame = arguments.fps.unwrap_or(limits::TICK);
    if scenario.seconds / frame.to_seconds() > MOST_FRAMES {
        complain(&format!(
            "--fps: the scenario's {} s of waits are past the limit of {MOST_FRAMES} frames",
            scenario.seconds
        ));
        return Err(UNUSABLE);
    }
    let mut output = Output::new(arguments.json);
    let (verdict, report) = runner::run(&scenario, arguments.seed.unwrap_or(scenario.seed), frame, &mut output);
    let written = output.finish().inspect_err(|error| complain(&format!("cannot write the output: {error}")));
    scenario.locate(report).iter().for_each(|failure| complain(failure));
    match (verdict, written) {
        (Verdict::Unusable, _) | (_, Err(_)) => Err(UNUSABLE),
        (Verdict::Failed, _) => Err(EXPECTATION_FAILED),
        (Verdict::Held, _) => Ok(()),
    }
}
