//! A report as one page of HTML, with no script and nothing to fetch.

use super::plots::{self, short};
use super::summary::{Outcomes, Summary};
use super::tally::TRACED_RUNS;
use crate::output::printable;

/// The most bars in a plot. The table under it has the rest.
const MOST_BARS: usize = 12;

/// A label, and numbers under the columns of a [`Breakdown`].
type Row = (String, [f64; 2]);

/// A plot of bars, with a table. The first column is the one that is plotted.
struct Breakdown {
    title: &'static str,
    about: &'static str,
    /// Its numbers come from this many runs at most.
    most_runs: u32,
    columns: [&'static str; 2],
    unit: &'static str,
    full: f64,
    rows: fn(&Outcomes) -> Vec<Row>,
}

const BREAKDOWNS: [Breakdown; 3] = [
    Breakdown {
        title: "Damage taken",
        about: "Health lost in a run, by source and type.",
        most_runs: u32::MAX,
        columns: ["dealt", "hits"],
        unit: "",
        full: 0.0,
        rows: |entity| {
            Vec::from_iter(entity.damage.iter().map(|it| {
                let (source, damage_type) = (it.source.as_deref(), it.damage_type.as_deref());
                let label = format!("{} · {}", source.unwrap_or("(no source)"), damage_type.unwrap_or("(no type)"));
                (label, [it.dealt, it.hits])
            }))
        },
    },
    Breakdown {
        title: "Mitigation",
        about: "What each step removed in a run from the hits that an entity took.",
        most_runs: TRACED_RUNS,
        columns: ["removed", "added"],
        unit: "",
        full: 0.0,
        rows: |entity| entity.steps.iter().map(|it| (it.step.clone(), [it.removed, it.added])).collect(),
    },
    Breakdown {
        title: "Status uptime",
        about: "The share of its life for which an entity had each status.",
        most_runs: u32::MAX,
        columns: ["percent", "seconds"],
        unit: "%",
        full: 100.0,
        rows: |entity| entity.uptime.iter().map(|it| (it.status.clone(), [100.0 * it.share, it.seconds])).collect(),
    },
];

fn text(name: &str) -> String {
    html_escape::encode_text(&printable(name)).into()
}

/// A mark in a side's colour, and its letter for those who cannot tell the colours apart.
fn mark(side: usize) -> String {
    format!(r#"<b class="side{side}">{}</b>"#, ["A", "B"][side])
}

/// Each row has a label, and then for each column a cell for each side.
fn table(columns: &[&str], sides: usize, rows: impl Iterator<Item = (String, Vec<String>)>) -> String {
    let cells =
        |tag: &str, cells: Vec<String>| String::from_iter(cells.iter().map(|it| format!("<{tag}>{it}</{tag}>")));
    let heading = |column: &str, side| if sides > 1 { format!("{column} {}", mark(side)) } else { column.into() };
    let head = cells("th", columns.iter().flat_map(|column| (0..sides).map(|side| heading(column, side))).collect());
    let body: String =
        rows.map(|(label, row)| format!("<tr><th>{}</th>{}</tr>\n", text(&label), cells("td", row))).collect();
    format!("<div class=\"table\"><table><tr><td></td>{head}</tr>\n{body}</table></div>\n")
}

impl Breakdown {
    fn caption(&self, runs: u32) -> String {
        let Self { about, most_runs, .. } = *self;
        if runs > most_runs {
            format!("{about} Only the first {most_runs} of the {runs} runs count here.")
        } else {
            about.into()
        }
    }

    fn draw(&self, sides: &[&Outcomes]) -> Option<String> {
        let mut rows: Vec<(String, Vec<[f64; 2]>)> = Vec::new();
        for (side, entity) in sides.iter().enumerate() {
            for (label, numbers) in (self.rows)(entity) {
                // Names match in any letter case, but two rows of one side are never the same thing.
                let is_same =
                    |row: &(String, Vec<_>)| row.0.to_lowercase() == label.to_lowercase() && row.1[side] == [0.0; 2];
                let index = rows.iter().position(is_same).unwrap_or_else(|| {
                    rows.push((label.clone(), vec![[0.0; 2]; sides.len()]));
                    rows.len() - 1
                });
                rows[index].1[side] = numbers;
            }
        }
        let plotted = |numbers: &[[f64; 2]]| Vec::from_iter(numbers.iter().map(|it| it[0]));
        let size = |numbers: &[[f64; 2]]| plotted(numbers).into_iter().fold(0.0, f64::max);
        rows.sort_by(|a, b| size(&b.1).total_cmp(&size(&a.1)));
        let shown = rows.iter().filter(|row| size(&row.1) > 0.0).take(MOST_BARS);
        let bars = Vec::from_iter(shown.map(|(label, numbers)| (printable(label), plotted(numbers))));
        let plot = if bars.is_empty() { "<p>None.</p>".into() } else { plots::bars(&bars, self.full, self.unit) };
        let cells =
            |numbers: &[[f64; 2]]| (0..2).flat_map(|column| numbers.iter().map(move |it| short(it[column]))).collect();
        let table = table(&self.columns, sides.len(), rows.iter().map(|(label, it)| (label.clone(), cells(it))));
        (!rows.is_empty()).then(|| format!("{plot}<details><summary>Numbers</summary>{table}</details>"))
    }
}

/// A figure for each entity that has something to show.
fn section(title: &str, about: &str, cast: &[Vec<&Outcomes>], draw: impl Fn(&[&Outcomes]) -> Option<String>) -> String {
    let figure = |sides: &Vec<&Outcomes>| {
        Some(format!("<figure><figcaption>{}</figcaption>\n{}</figure>\n", text(&sides[0].name), draw(sides)?))
    };
    let figures: String = cast.iter().filter_map(figure).collect();
    let figures = if figures.is_empty() { "<p>None in any run.</p>".into() } else { figures };
    format!("<section><h2>{title}</h2><p>{about}</p>\n<div class=\"figures\">\n{figures}</div></section>\n")
}

/// A chance that is neither none nor all never reads as either.
fn percent(share: f64) -> String {
    match short(100.0 * share) {
        text if text == "0" && share > 0.0 => "&lt;0.01%".into(),
        text if text == "100" && share < 1.0 => "&gt;99.9%".into(),
        text => text + "%",
    }
}

fn overview(cast: &[Vec<&Outcomes>], sides: usize) -> String {
    let row = |sides: &Vec<&Outcomes>| {
        let times = || sides.iter().map(|side| side.time_to_kill.as_ref());
        let chances = sides.iter().map(|side| percent(side.death_chance));
        let medians = times().map(|it| it.map_or("–".into(), |it| format!("{} s", short(it.median))));
        let ranges =
            times().map(|it| it.map_or("–".into(), |it| format!("{} to {} s", short(it.p10), short(it.p90))));
        (sides[0].name.clone(), chances.chain(medians).chain(ranges).collect())
    };
    table(&["dies", "median time to kill", "80% of deaths"], sides, cast.iter().map(row))
}

/// A moment a little after the last at which anything that is plotted moves.
fn end_of_fight(entities: &[&Outcomes]) -> f64 {
    let end = |entity: &&Outcomes| {
        let health = &entity.health;
        let moved = health.windows(2).rposition(|it| it[0].mean != it[1].mean).unwrap_or(health.len());
        let last = health.get(moved + moved / 10 + 2).or(health.last()).filter(|_| moved < health.len());
        last.map_or(0.0, |it| it.t).max(entity.deaths.last().map_or(0.0, |it| it.0))
    };
    let whole = entities.first().and_then(|entity| entity.health.last()).map_or(0.0, |it| it.t);
    entities.iter().map(end).filter(|&end| end > 0.0).reduce(f64::max).unwrap_or(whole)
}

pub fn page(Summary { scenario, runs, seed, sides }: &Summary) -> String {
    let of_member = |index: usize| Vec::from_iter(sides.iter().map(|side| &side.entities[index]));
    let cast = Vec::from_iter((0..sides[0].entities.len()).map(of_member));
    let end = end_of_fight(&cast.concat());
    let legend =
        sides.iter().enumerate().map(|(index, side)| format!("<li>{} {}</li>", mark(index), text(&side.rules)));
    let about = "The mean, within one standard deviation, within the least and the most of any run.";
    let mut sections = section("Health over time", about, &cast, |sides| Some(plots::health(sides, end)));
    sections += &section("Time to kill", "The share of runs in which an entity has died by then.", &cast, |sides| {
        sides.iter().any(|side| !side.deaths.is_empty()).then(|| plots::deaths(sides, end))
    });
    sections.extend(BREAKDOWNS.iter().map(|it| section(it.title, &it.caption(*runs), &cast, |sides| it.draw(sides))));
    format!(
        include_str!("page.html"),
        title = text(scenario),
        style = include_str!("page.css"),
        runs = runs,
        seed = seed,
        legend = String::from_iter(legend),
        overview = overview(&cast, sides.len()),
        sections = sections,
    )
}
