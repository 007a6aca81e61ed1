//! A ladder's ratings over its versions, with our levels as lines across.

use league::Ladder;
use league::report::{Row, signed};
use maud::{Markup, html};

use crate::layout::{Root, View};

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 260.0;
/// The room for the rungs' names, and that for the versions'.
const LEFT: f64 = 110.0;
const BOTTOM: f64 = 24.0;
const LINE_HEIGHT: f64 = 15.0;
const MOST_NAMED: usize = 10;

pub(crate) fn render(view: &View, ladder: &Ladder) -> Markup {
    let rows = &view.report.overall.bots;
    let row_of = |version| rows.iter().find(|row| row.version == version);
    let versions = Vec::from_iter(ladder.versions.iter().filter_map(|it| row_of(it.version)));
    let is_rung = |row: &&Row| ladder.versions.iter().all(|it| it.version != row.version);
    let ends = versions
        .iter()
        .flat_map(|row| [row.rating.low, row.rating.high])
        .chain(rows.iter().map(|row| row.rating.estimate));
    let (lowest, highest) = (ends.clone().fold(0.0, f64::min), ends.fold(1.0, f64::max));
    let depth = |elo: f64| 10.0 + (HEIGHT - BOTTOM - 20.0) * (highest - elo) / (highest - lowest);
    let y = |elo: f64| format!("{:.1}", depth(elo));
    // The names of close rungs push one another down.
    let rungs = rows.iter().filter(is_rung).scan(f64::MIN, |above, rung| {
        *above = depth(rung.rating.estimate)
            .max(*above + LINE_HEIGHT)
            .round();
        Some((rung, *above))
    });
    let x = |index: usize| {
        format!(
            "{:.1}",
            LEFT + (WIDTH - LEFT) * (index as f64 + 0.5) / versions.len() as f64
        )
    };
    let points = versions
        .iter()
        .enumerate()
        .map(|(index, row)| format!("{},{} ", x(index), y(row.rating.estimate)));
    html! {
        h1 { "Versions" }
        svg.ladder viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label="The rating of each version" {
            @for (rung, named_at) in rungs {
                @let level = y(rung.rating.estimate);
                line.rung x1=(LEFT) x2=(WIDTH) y1=(level) y2=(level) {}
                text x=(LEFT - 6.0) y=(named_at) text-anchor="end" { (view.name(rung.version)) " " (signed(rung.rating.estimate)) }
            }
            polyline points=(String::from_iter(points)) {}
            @for (index, row) in versions.iter().enumerate() {
                line x1=(x(index)) x2=(x(index)) y1=(y(row.rating.low)) y2=(y(row.rating.high)) {}
                circle.best[ladder.best == Some(row.label)] cx=(x(index)) cy=(y(row.rating.estimate)) r="5" {}
                @if (versions.len() - 1 - index) % versions.len().div_ceil(MOST_NAMED) == 0 {
                    text x=(x(index)) y=(HEIGHT - BOTTOM / 2.0) text-anchor="middle" { (view.name(row.version)) }
                }
            }
        }
        @for it in ladder.versions.iter().rev().filter(|it| row_of(it.version).is_some()) {
            p.verdict { (view.bot_link(Root(""), it.version)) " " (it.verdict()) @if ladder.best == Some(it.label) { ". It is the best so far" } "." }
        }
    }
}
