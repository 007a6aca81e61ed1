//! A page for each bot: its faults, its rivals and its games.

use std::collections::HashMap;

use maud::{Markup, html};
use plain_text::inert;

use super::layout::{Root, View, bot_link, bot_path, percent, won_drawn_lost};
use crate::log::Entry;
use crate::report::words::signed;
use crate::report::{Incident, Row};

const ROOT: Root = Root("../");
/// A broken bot fails in every game, and mostly in one way.
const MOST_FAULTS: usize = 50;

/// Each page with its path.
pub(super) fn all(view: &View) -> Vec<(String, String)> {
    let mut games = HashMap::<&str, Vec<&Entry>>::new();
    for entry in view.league.games.iter().rev() {
        entry
            .seats()
            .for_each(|(_, bot)| games.entry(&bot.label).or_default().push(entry));
    }
    let page =
        |(place, row): (usize, &Row)| (bot_path(row.label), render(view, place, &games[row.label]));
    view.report
        .overall
        .bots
        .iter()
        .enumerate()
        .map(page)
        .collect()
}

fn render(view: &View, place: usize, games: &[&Entry]) -> String {
    let table = &view.report.overall;
    let row = &table.bots[place];
    let incident = |&entry| {
        Some((
            entry,
            Incident::new(entry, Entry::seat_of(entry, row.label)?)?,
        ))
    };
    let incidents = Vec::from_iter(games.iter().filter_map(incident).take(MOST_FAULTS + 1));
    let content = html! {
        h1 { bdi { (inert(row.label)) } }
        (figures(row, place, table.bots.len()))
        h2 { "Faults" }
        p.note { @if incidents.is_empty() { "None." } @else { (row.faults.in_brief()) "." } }
        @for (entry, incident) in incidents.iter().take(MOST_FAULTS) { (fault(view, entry, incident)) }
        @if incidents.len() > MOST_FAULTS { p.note { "These are the latest " (MOST_FAULTS) "." } }
        h2 { "Rivals" }
        table.rivals {
            thead { tr { th.name { "Against" } th { "Ahead–level–behind" } th { "Share" } } }
            tbody {
                @for (rival, other) in table.bots.iter().enumerate() {
                    @let record = table.head_to_head.between(place, rival);
                    @if let Some(share) = record.share() {
                        tr {
                            td.name { (bot_link(ROOT, other.label)) }
                            td { (won_drawn_lost(record)) }
                            td { (percent(share)) }
                        }
                    }
                }
            }
        }
        h2 { "Games" }
        (view.games(ROOT, games, Some(row.label)))
    };
    view.page(ROOT, row.label, &content)
}

fn figures(row: &Row, place: usize, bots: usize) -> Markup {
    let (rating, times) = (row.rating, row.times);
    html! {
        dl.figures {
            div { dt { "Place" } dd { (place + 1) " of " (bots) } }
            div {
                dt { "Rating" }
                dd { (signed(rating.estimate)) " " small { (signed(rating.low)) " to " (signed(rating.high)) } }
            }
            div { dt { "Won–drawn–lost" } dd { (won_drawn_lost(row.record)) } }
            @if times.moves > 0 {
                div {
                    dt { "A move" }
                    dd { (format!("{:.1} ms ", times.mean_ms)) small { (format!("slowest {:.0}", times.slowest_ms)) } }
                }
            }
            @if let (Some(ms), Some(mb)) = (row.cpu_ms, row.peak_mb) {
                div { dt { "CPU a game" } dd { (format!("{ms:.0} ms")) } }
                div { dt { "Peak memory" } dd { (format!("{mb:.1} MB")) } }
            }
        }
    }
}

fn fault(view: &View, entry: &Entry, incident: &Incident) -> Markup {
    let turn = incident
        .turn
        .map_or(String::new(), |turn| format!("#turn={turn}"));
    html! {
        section.incident {
            p {
                span { (inert(incident.in_brief())) }
                @if let Some(path) = view.replay_path(entry) {
                    a.button href={ (ROOT.0) (path) (turn) } { "Watch" }
                }
            }
            @if !incident.stderr.is_empty() {
                pre { @for line in incident.stderr.lines() { (inert(line)) "\n" } }
            }
        }
    }
}
