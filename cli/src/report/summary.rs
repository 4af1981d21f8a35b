//! A report's numbers, as `--json` prints them. Amounts and seconds are means over the runs.

use serde::Serialize;
use woundwork::{Id, Rules, Time};

use super::tally::{HEALTH_UNIT, Sums, TRACED_RUNS, Tally};
use crate::scenario::Scenario;

#[derive(Serialize)]
pub struct Summary {
    pub scenario: String,
    pub runs: u32,
    /// That of the first run.
    pub seed: u64,
    /// The scenario's own rules, then those of `--against`.
    pub sides: Vec<Side>,
}

/// What happened under one set of rules.
#[derive(Serialize)]
pub struct Side {
    pub rules: String,
    pub entities: Vec<Outcomes>,
}

/// What happened to one entity.
#[derive(Serialize)]
pub struct Outcomes {
    pub name: String,
    /// The share of runs in which it died.
    pub death_chance: f64,
    pub time_to_kill: Option<TimeToKill>,
    pub health: Vec<Health>,
    pub uptime: Vec<Uptime>,
    pub damage: Vec<Damage>,
    pub steps: Vec<Mitigation>,
    /// Each time of a first death, with the share of runs in which it had come by then.
    #[serde(skip)]
    pub deaths: Vec<(f64, f64)>,
}

/// Among the runs in which the entity died.
#[derive(Serialize)]
pub struct TimeToKill {
    pub mean: f64,
    pub least: f64,
    pub p10: f64,
    pub median: f64,
    pub p90: f64,
    pub most: f64,
}

#[derive(Serialize)]
pub struct Health {
    pub t: f64,
    pub mean: f64,
    pub deviation: f64,
    pub least: f64,
    pub most: f64,
}

#[derive(Serialize)]
pub struct Uptime {
    pub status: String,
    pub seconds: f64,
    /// Of the time that the entity was alive.
    pub share: f64,
}

#[derive(Serialize)]
pub struct Damage {
    pub source: Option<String>,
    #[serde(rename = "type")]
    pub damage_type: Option<String>,
    pub hits: f64,
    pub dealt: f64,
}

#[derive(Serialize)]
pub struct Mitigation {
    pub step: String,
    pub removed: f64,
    pub added: f64,
    /// Its means are over this many runs, from the first.
    pub runs: u32,
}

const MILLION: f64 = 1e6;

fn rounded(value: f64) -> f64 {
    (value * MILLION).round() / MILLION
}

fn seconds(units: f64) -> f64 {
    rounded(units / Time::seconds(1).units() as f64)
}

fn name(rules: &Rules, id: impl Id) -> String {
    rules.name(id).unwrap_or_default().into()
}

fn health(sums: &Sums, moments: &[Time], runs: f64) -> Vec<Health> {
    let (mut sum, mut squares) = (0, 0);
    let at = |(moment, time): (usize, &Time)| {
        (sum, squares) = (sum + sums.health[moment].sum, squares + sums.health[moment].squares);
        // Taken about a whole number near the mean, since the squares of large numbers would drown a small spread.
        let near = sum / runs as i128;
        let about_near = (squares - 2 * near * sum + near * near * runs as i128) as f64 / runs;
        let offset = (sum - near * runs as i128) as f64 / runs;
        let points = |units: f64| rounded(units * HEALTH_UNIT as f64 / MILLION);
        Health {
            t: rounded(time.to_seconds()),
            mean: points(near as f64 + offset),
            deviation: points((about_near - offset * offset).max(0.0).sqrt()),
            least: sums.least[moment] as f64 / MILLION,
            most: sums.most[moment] as f64 / MILLION,
        }
    };
    moments.iter().enumerate().map(at).collect()
}

/// `so_far` has each time of death, with the number of deaths by then.
fn time_to_kill(sums: &Sums, so_far: &[(f64, u32)]) -> Option<TimeToKill> {
    let &(most, count) = so_far.last()?;
    let percentile = |percent: u32| so_far[so_far.partition_point(|it| it.1 * 100 < count * percent)].0;
    let total: f64 = sums.deaths.iter().map(|(time, &runs)| time.to_seconds() * f64::from(runs)).sum();
    let [least, p10, median, p90] = [0, 10, 50, 90].map(percentile);
    Some(TimeToKill { mean: rounded(total / f64::from(count)), least, p10, median, p90, most })
}

fn outcomes(scenario: &Scenario, tally: &Tally, index: usize, runs: f64) -> Outcomes {
    let (rules, sums) = (&*scenario.rules, &tally.sums[index]);
    let (who, mean) =
        (|index: usize| scenario.cast[index].name.text.clone(), |sum: i128| rounded(sum as f64 / MILLION / runs));
    let mut count = 0;
    let so_far = Vec::from_iter(sums.deaths.iter().map(|(time, runs)| {
        count += runs;
        (rounded(time.to_seconds()), count)
    }));
    let uptime = sums.uptime.iter().map(|(&status, &time)| Uptime {
        status: name(rules, status),
        seconds: seconds(time as f64 / runs),
        share: rounded(time as f64 / sums.alive.max(1) as f64),
    });
    let damage = sums.damage.iter().map(|(&(source, damage_type), &[hits, dealt])| Damage {
        source: source.map(who),
        damage_type: damage_type.map(|id| name(rules, id)),
        hits: rounded(hits as f64 / runs),
        dealt: mean(dealt),
    });
    let traced = TRACED_RUNS.min(runs as u32);
    let steps = rules.pipeline().iter().filter_map(|step| {
        let [removed, added] = sums.steps.get(step)?.map(|sum| rounded(sum as f64 / MILLION / f64::from(traced)));
        Some(Mitigation { step: name(rules, *step), removed, added, runs: traced })
    });
    Outcomes {
        name: who(index),
        death_chance: rounded(f64::from(count) / runs),
        time_to_kill: time_to_kill(sums, &so_far),
        health: health(sums, &tally.moments, runs),
        uptime: uptime.collect(),
        damage: damage.collect(),
        steps: steps.collect(),
        deaths: so_far.iter().map(|&(time, count)| (time, f64::from(count) / runs)).collect(),
    }
}

impl Side {
    pub(super) fn new(rules: String, scenario: &Scenario, tally: &Tally, runs: u32) -> Self {
        let entities = (0..scenario.cast.len()).map(|index| outcomes(scenario, tally, index, runs.into())).collect();
        Self { rules, entities }
    }
}
