//! How much work a scenario's steps are, which is known before any of them runs.

use woundwork::document::{Place, Report};
use woundwork::limits;

use super::{Action, Step, visit};

/// The most steps that a scenario may run, counting each round of a `repeat` and each hit of an `attack`.
const MOST_STEPS: f64 = 1e8;

/// Gives the most steps and attacks that can run, and for how many seconds the steps wait. Too many of either is an
/// error at `at`.
pub fn measure(steps: &[Step], at: Place, report: &mut Report) -> (f64, f64) {
    let (mut count, seconds) = without_attacks(steps);
    visit(steps, &mut |step| {
        if let Action::Attack(attack) = &step.action {
            count += seconds / attack.every.to_seconds();
        }
    });
    let clock = limits::CLOCK.to_seconds();
    if count > MOST_STEPS {
        let limit = format_args!("the limit of {MOST_STEPS} steps");
        report.error(at, format_args!("with their repeats and attacks, these are past {limit}"));
    } else if seconds > clock {
        report.error(at, format_args!("the waits are past the limit of {clock} s in all"));
    }
    warn_of_idle_attacks(steps, report);
    (count, seconds)
}

fn without_attacks(steps: &[Step]) -> (f64, f64) {
    steps.iter().fold((0.0, 0.0), |(count, seconds), step| match &step.action {
        Action::Wait(time) => (count + 1.0, seconds + time.to_seconds()),
        Action::Repeat(times @ 1.., inner) => {
            let (inner_count, inner_seconds) = without_attacks(inner);
            (count + *times as f64 * inner_count.max(1.0), seconds + *times as f64 * inner_seconds)
        }
        _ => (count + 1.0, seconds),
    })
}

/// An attack hits only while time passes. A step with an error is not among `steps`, and may have been the wait.
fn warn_of_idle_attacks(steps: &[Step], report: &mut Report) {
    let waits = |step: &Step| {
        let mut waits = false;
        visit(std::slice::from_ref(step), &mut |step| waits |= matches!(step.action, Action::Wait(_)));
        waits
    };
    if !report.has_errors() {
        visit(&steps[steps.iter().rposition(waits).map_or(0, |last| last + 1)..], &mut |step| {
            if let Action::Attack(_) = step.action {
                report.warn(step.at, r#"has no effect with no "wait" after it"#);
            }
        });
    }
}
