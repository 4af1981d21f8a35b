//! A report's plots, as SVG. Each has one colour for each side, which `page.css` replaces in dark mode.

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::summary::{Health, Outcomes};

const WIDTH: u32 = 400;
const SIDES: [RGBColor; 2] = [RGBColor(0x1F, 0x6F, 0xD0), RGBColor(0xC8, 0x5A, 0x00)];
const INK: RGBColor = RGBColor(0x44, 0x4B, 0x55);
const GRID: RGBColor = RGBColor(0xE2, 0xE5, 0xEA);
/// plotters sets text at about four fifths of this size.
const FONT: (&str, u32) = ("sans-serif", 15);
/// The most characters in the label of a bar. The table under the plot has all of them.
const LABEL: usize = 48;
/// A curve of deaths gets a point once it has risen by this share of the runs.
const RISE: f64 = 0.002;

type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// A number for people: about three digits, and no more than two decimals.
pub fn short(value: f64) -> String {
    let scales = [(1e9, 1e9, "G"), (1e6, 1e6, "M"), (1e4, 1e3, "k")];
    let (_, scale, unit) = scales.into_iter().find(|scale| value >= scale.0).unwrap_or((0.0, 1.0, ""));
    let value = value / scale;
    let precision = [(100.0, 1.0), (10.0, 10.0)].into_iter().find(|it| value >= it.0).map_or(100.0, |it| it.1);
    format!("{}{unit}", (value * precision).round() / precision)
}

fn svg(height: u32, draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
    draw(&area).and_then(|()| area.present()).expect("drawing into a string does no input or output");
    drop(area);
    text
}

fn over_time(end: f64, top: f64, unit: &str, draw: impl FnOnce(&mut Chart<'_, '_>) -> Drawn) -> String {
    let some = |extent: f64| if extent > 0.0 { extent } else { 1.0 };
    svg(210, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(8)
            .margin_right(20)
            .x_label_area_size(20)
            .y_label_area_size(42)
            .build_cartesian_2d(0.0..some(end), 0.0..some(top) * 1.03)?;
        chart
            .configure_mesh()
            .x_labels(7)
            .y_labels(6)
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(GRID)
            .label_style(FONT.into_font().color(&INK))
            .x_label_formatter(&|seconds| format!("{} s", short(*seconds)))
            .y_label_formatter(&|value| short(*value) + unit)
            .draw()?;
        draw(&mut chart)
    })
}

fn line(chart: &mut Chart<'_, '_>, points: Vec<(f64, f64)>, colour: RGBColor) -> Drawn {
    chart.draw_series([PathElement::new(points, colour.stroke_width(2))]).map(drop)
}

/// The mean, within a band of one standard deviation, within a band from the least to the most.
pub fn health(sides: &[&Outcomes], end: f64) -> String {
    let top = sides.iter().flat_map(|side| &side.health).map(|it| it.most).fold(0.0, f64::max);
    over_time(end, top, "", |chart| {
        for (side, colour) in sides.iter().zip(SIDES) {
            let shown = side.health.iter().filter(|it| it.t <= end);
            let band = |bounds: fn(&Health) -> [f64; 2], opacity: f64| {
                let edge = |which: usize| shown.clone().map(move |it| (it.t, bounds(it)[which]));
                Polygon::new(Vec::from_iter(edge(0).chain(edge(1).rev())), colour.mix(opacity))
            };
            chart.draw_series([
                band(|it| [it.least, it.most], 0.12),
                band(|it| [(it.mean - it.deviation).max(it.least), (it.mean + it.deviation).min(it.most)], 0.25),
            ])?;
            line(chart, shown.map(|it| (it.t, it.mean)).collect(), colour)?;
        }
        Ok(())
    })
}

/// The share of runs in which the entity has died by each time.
pub fn deaths(sides: &[&Outcomes], end: f64) -> String {
    over_time(end, 100.0, "%", |chart| {
        for (side, colour) in sides.iter().zip(SIDES) {
            let (mut points, mut drawn) = (vec![(0.0, 0.0)], 0.0);
            for &(time, share) in &side.deaths {
                if share - drawn >= RISE || side.deaths.last() == Some(&(time, share)) {
                    points.extend([(time, 100.0 * drawn), (time, 100.0 * share)]);
                    drawn = share;
                }
            }
            points.push((end, 100.0 * drawn));
            line(chart, points, colour)?;
        }
        Ok(())
    })
}

/// For each label, a bar for each side. A bar of `full` or the longest, if that is longer, fills the width.
pub fn bars(rows: &[(String, Vec<f64>)], full: f64, unit: &str) -> String {
    const TEXT: i32 = 20;
    const BAR: i32 = 14;
    let height = TEXT + 4 + BAR * rows.first().map_or(0, |row| row.1.len() as i32);
    let full = rows.iter().flat_map(|row| &row.1).copied().fold(full.max(f64::MIN_POSITIVE), f64::max);
    let style = FONT.into_font().color(&INK).pos(Pos::new(HPos::Left, VPos::Center));
    svg(height as u32 * rows.len() as u32, |area| {
        for (row, (label, values)) in (0..).zip(rows) {
            let cut = if label.chars().count() > LABEL { "…" } else { "" };
            let label = String::from_iter(label.chars().take(LABEL)) + cut;
            area.draw_text(&label, &style, (0, row * height + TEXT / 2))?;
            for ((side, &value), colour) in (0..).zip(values).zip(SIDES) {
                let (top, length) = (row * height + TEXT + side * BAR, (value / full * f64::from(WIDTH - 56)) as i32);
                area.draw(&Rectangle::new([(0, top), (length + 1, top + BAR - 3)], colour.filled()))?;
                area.draw_text(&(short(value) + unit), &style, (length + 6, top + BAR / 2 - 1))?;
            }
        }
        Ok(())
    })
}
