//! Plays a scenario over many seeds, and presents what happened.

mod page;
mod plots;
mod summary;
mod table;
mod tally;

use indicatif::ProgressBar;
use rayon::prelude::*;
use woundwork::document::Report;
use woundwork::limits;

pub use page::page;
pub use summary::{Side, Summary};
pub use table::csv;

use crate::output::{complain, refuse};
use crate::scenario::{Action, Keeping, Scenario, visit};
use crate::{Failure, Outcome};
use tally::Tally;

/// Each entity gets plots of its own.
const MOST_ENTITIES: usize = 100;
/// The most steps and attacks in all the runs of one scenario.
const MOST_STEPS: f64 = 1e10;
/// How many runs a thread takes at a time, and how often the progress bar moves.
const BATCH: u32 = 16;

/// Refuses a scenario that has no single line of time to plot, or that is too much work.
pub fn admit(scenario: &Scenario, runs: u32) -> Outcome {
    let mut report = Report::default();
    visit(&scenario.steps, &mut |step| {
        if let Action::Keep(Keeping::Restore(_) | Keeping::Reload(_)) = step.action {
            report.error(step.at, "a report follows one clock and one set of rules, so it cannot restore or reload");
        }
    });
    if let Some(member) = scenario.cast.get(MOST_ENTITIES) {
        report.error(member.name.at, format_args!("past the limit of {MOST_ENTITIES} entities in a report"));
    }
    if scenario.seconds > limits::TIME.to_seconds() {
        return Err(refuse(format!("the waits are past the limit of {} s in a report", limits::TIME.to_seconds())));
    }
    let ticks = scenario.seconds / limits::TICK.to_seconds();
    if (scenario.cost + ticks) * f64::from(runs) > MOST_STEPS {
        return Err(refuse(format!("--runs: {runs} runs of this scenario are past the limit of {MOST_STEPS} steps")));
    }
    unless_errors(scenario, report)
}

fn unless_errors(scenario: &Scenario, report: Report) -> Outcome {
    let errors = scenario.locate(report);
    errors.iter().for_each(|error| complain(error));
    if errors.is_empty() { Ok(()) } else { Err(Failure::Unusable) }
}

/// Plays the seeds from `seed` up, on rayon's threads.
pub fn measure(scenario: &Scenario, rules: String, seed: u64, runs: u32, progress: &ProgressBar) -> Outcome<Side> {
    let play_batch = |mut tally: Tally, batch: u32| {
        let batch = batch * BATCH..runs.min((batch + 1) * BATCH);
        let count = batch.len() as u64;
        batch.for_each(|run| tally.play(scenario, seed, run));
        progress.inc(count);
        tally
    };
    let empty = || Tally::new(scenario);
    let tally = (0..runs.div_ceil(BATCH)).into_par_iter().fold(empty, play_batch).reduce(empty, Tally::merge);
    let mut report = Report::default();
    if let Some((seed, (at, cause))) = &tally.refusal {
        progress.finish_and_clear();
        report.error(*at, format_args!("{cause} (with seed {seed})"));
    }
    unless_errors(scenario, report).map(|()| Side::new(rules, scenario, &tally, runs))
}
