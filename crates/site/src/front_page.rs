//! `index.html`: the standings, the cross-table and the latest games.

use league::report::{Table, last_part, signed};
use maud::{Markup, html};
use plain_text::inert;

use super::layout::{Root, View, percent, won_drawn_lost};

const ROOT: Root = Root("");
const LATEST_GAMES: usize = 20;

pub(crate) fn render(view: &View) -> String {
    let report = view.report;
    let latest = Vec::from_iter(
        view.standings
            .games
            .iter()
            .copied()
            .rev()
            .take(LATEST_GAMES),
    );
    let content = html! {
        h1 { "Standings" }
        @if latest.is_empty() {
            p.note { "No game has ended yet." }
        } @else {
            (standings(view, &report.overall))
            p.note {
                "A rating is in Elo points above the average bot: 200 more wins three games in four. "
                "The bar is its 95% interval. Where two bars overlap much, the order may be luck."
            }
            h2 { "Head to head" }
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

fn standings(view: &View, table: &Table) -> Markup {
    let ratings = table.bots.iter().map(|row| row.rating);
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
                    @let rating = row.rating;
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
    html! {
        div.scroller { table.cross {
            thead { tr {
                th.name {}
                @for (row, place) in table.bots.iter().zip(1..) { th title=(view.name(row.version)) { (place) } }
            } }
            tbody {
                @for (bot, row) in table.bots.iter().enumerate() {
                    tr {
                        th.name { (bot + 1) " " (view.bot_link(ROOT, row.version)) }
                        @for rival in 0..table.bots.len() {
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
