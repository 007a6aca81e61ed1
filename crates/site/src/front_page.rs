//! `index.html`: the standings, the cross-table and the latest games.

use league::report::{Row, Table, Tuned, last_part, signed};
use maud::{Markup, html};
use plain_text::inert;

use super::ladder_chart;
use super::layout::{Root, View, percent, won_drawn_lost};

const ROOT: Root = Root("");
/// Each bot's own page has all its rivals.
const MOST_CROSSED: usize = 40;
const LATEST_GAMES: usize = 20;

pub(crate) fn render(view: &View) -> String {
    let report = view.report;
    let latest = Vec::from_iter(
        view.standings
            .games
            .iter()
            .copied()
            .rev()
            .filter(|game| game.seats.iter().filter(|seat| !seat.is_forfeit()).count() > 1)
            .take(LATEST_GAMES),
    );
    let content = html! {
        @if let Some(winners) = view.winners() { p.winner { (winners) } }
        @if let Some(ladder) = &report.ladder { (ladder_chart::render(view, ladder)) }
        @if let Some(tuned) = &report.tuned { (tuning(tuned)) }
        h1 { "Standings" }
        @if report.overall.games == 0 {
            p.note { "No game has ended yet." }
        } @else {
            (standings(view, &report.overall))
            p.note {
                "A rating is in Elo points above the " @if report.overall.bots.len() == 2 { "other" } @else { "average" }
                " bot: 200 more wins three games in four. "
                "The bar is its 95% interval. Where two bars overlap much, the order may be luck."
            }
            @for advice in report.advice.iter().filter(|_| view.league().run().is_own_work) { p.note { "Note: " (inert(advice)) } }
            h2 { "Head to head" @if report.overall.bots.len() > MOST_CROSSED { ", the first " (MOST_CROSSED) } }
            (cross_table(view, &report.overall))
            p.note { "How often the bot of a row came ahead of the bot of a column. A tie counts as half." }
            @for table in report.maps.iter().filter(|_| report.maps.len() > 1) {
                h2 { "On " (inert(last_part(table.map.unwrap_or_default()))) }
                (standings(view, table))
            }
            h2 { "Latest games" }
            (view.games(ROOT, &latest, None))
            p.note { "Each bot's page has more of its games." }
        }
    };
    view.page(ROOT, &view.title(), &content)
}

fn tuning(tuned: &Tuned) -> Markup {
    html! {
        h1 { "Values" }
        table {
            thead { tr { th.name { "Number" } th { "Start" } th { "Tuned" } } }
            tbody { @for [name, start, now] in &tuned.numbers { tr { td.name { (name) } td { (start) } td.rating { (now) } } } }
        }
        p { (tuned.verdict) }
    }
}

fn standings(view: &View, table: &Table) -> Markup {
    let strength = |row: &Row| table.strength(row).unwrap_or(row.rating);
    let ratings = table.bots.iter().map(strength);
    let lowest = ratings.clone().fold(0.0, |lowest, r| r.low.min(lowest));
    let highest = ratings.fold(1.0, |highest, r| r.high.max(highest));
    let along = |elo: f64| format!("{:.1}%", 100.0 * (elo - lowest) / (highest - lowest));
    html! {
        table.standings {
            thead { tr {
                th { "#" } th.name { "Bot" } th { "Rating" } th.range { "95% interval" }
                th { "Won–drawn–lost" } th.wide { "Share" } th.wide { "CPU a game" } th.wide { "Memory" }
            } }
            tbody {
                @for row in &table.bots {
                    @let rating = strength(row);
                    @let bar = [rating.low, rating.estimate, rating.high].map(along);
                    tr {
                        td { (row.place) }
                        td.name {
                            (view.bot_link(ROOT, row.version))
                            @if !row.faults.are_none() { small.fault { (row.faults.in_brief()) } }
                        }
                        td.rating { (signed(rating.estimate)) }
                        td.range {
                            span.bar style={ "--low:" (bar[0]) ";--at:" (bar[1]) ";--high:" (bar[2]) } {}
                            small { (signed(rating.low)) " to " (signed(rating.high)) }
                        }
                        td { (won_drawn_lost(row.record)) }
                        td.wide { (percent(row.share)) }
                        td.wide { @if let Some(ms) = row.cpu_ms { (format!("{ms:.0} ms")) } }
                        td.wide { @if let Some(mb) = row.peak_mb { (format!("{mb:.1} MB")) } }
                    }
                }
            }
        }
    }
}

fn cross_table(view: &View, table: &Table) -> Markup {
    let bots = &table.bots[..table.bots.len().min(MOST_CROSSED)];
    html! {
        div.scroller { table.cross {
            thead { tr {
                th.name {}
                @for row in bots { th.column { bdi { (view.name(row.version)) } } }
            } }
            tbody {
                @for (bot, row) in bots.iter().enumerate() {
                    tr {
                        th.name { (view.bot_link(ROOT, row.version)) }
                        @for rival in 0..bots.len() {
                            @let record = table.head_to_head.between(bot, rival);
                            @if let Some(share) = record.share() {
                                td style={ "--share:" (percent(share)) } title=(won_drawn_lost(record)) {
                                    (percent(share))
                                }
                            } @else {
                                td.none {}
                            }
                        }
                    }
                }
            }
        } }
    }
}
