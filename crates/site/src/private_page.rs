//! A bot's faults with what it wrote, which in a contest only its own entrant may read.

use std::collections::HashMap;

use league::report::{Incident, Row};
use league::{League, Played, VersionId};
use maud::{Markup, html};
use plain_text::{counted, inert};

use crate::layout::{Root, View};

const ROOT: Root = Root("../");
/// A broken bot fails in every game, and mostly in one way.
const MOST_KINDS: usize = 20;

/// Where a site has the private page of `bot`, unless all the bots are the organiser's own. Only
/// someone who has the log can work it out.
pub fn private_path(league: &League, bot: VersionId) -> Option<String> {
    (!league.run().is_own_work).then(|| secret_path(league, &league.version(bot).bot.label))
}

/// An address that only someone with the log can work out from `name`.
pub(crate) fn secret_path(league: &League, name: &str) -> String {
    let known = format!("{}\n{name}", league.secret());
    format!(
        "private/{}.html",
        blake2b_simd::Params::new()
            .hash_length(16)
            .hash(known.as_bytes())
            .to_hex()
    )
}

pub(crate) fn render(view: &View, row: &Row, games: &[&Played]) -> String {
    let content = html! {
        h1 { (view.bot_link(ROOT, row.version)) }
        p.note { "Only you and the organiser know this address. It has what your bot and its build wrote." }
        (faults(view, row, games, true))
    };
    view.page(ROOT, &view.name(row.version), &content)
}

/// Each cause once, with its latest game. `games` has the latest first.
pub(crate) fn faults(view: &View, row: &Row, games: &[&Played], shows_stderr: bool) -> Markup {
    let (mut kinds, mut counts) = (Vec::new(), HashMap::<String, u64>::new());
    for &game in games.iter().filter(|_| !row.faults.are_none()) {
        if let Some(incident) = game
            .seat_of(row.version)
            .and_then(|seat| Incident::new(view.league(), game, seat))
        {
            let count = counts.entry(kind_of(&incident)).or_default();
            *count += 1;
            kinds.extend((*count == 1).then_some((game, incident)));
        }
    }
    html! {
        h2 { "Faults" }
        p.note { @if kinds.is_empty() { "None." } @else { (row.faults.in_brief()) "." } }
        @for (game, incident) in kinds.iter().take(MOST_KINDS) {
            section.incident {
                p {
                    span {
                        "Game " (game.number) " on " (view.map_name(game))
                        @if let Some(turn) = incident.turn { ", turn " (turn) }
                        ": " (view.name(row.version)) " " (inert(&incident.public_cause))
                        @if let others @ 1.. = counts[&kind_of(incident)] - 1 {
                            " (and in " (counted(others, "other game", "other games")) ")"
                        }
                    }
                    @if let Some(path) = view.replay_path(game) {
                        a.button href={ (ROOT.0) (path) @if let Some(turn) = incident.turn { "#turn=" (turn) } } { "Watch" }
                    }
                }
                @if shows_stderr && !incident.stderr.is_empty() {
                    @let lines = Vec::from_iter(cli::without_folders(incident.stderr).lines().map(plain_text::without_colours));
                    p.fatal { (fatal_line(&lines)) }
                    @if lines.len() > 1 { pre { (lines.join("\n")) } }
                }
            }
        }
        @if kinds.len() > MOST_KINDS { p.note { "These are the latest " (MOST_KINDS) " causes." } }
    }
}

/// Faults that differ only in their numbers, such as a move's, are of one kind.
fn kind_of(incident: &Incident) -> String {
    incident
        .public_cause
        .replace(|c: char| c.is_ascii_digit() || c == '-', "")
}

/// The last line that names an error, or else the last of all.
fn fatal_line(lines: &[String]) -> &str {
    let names_error = |line: &&String| {
        ["error", "exception", "panic", "fatal"]
            .iter()
            .any(|word| line.to_lowercase().contains(word))
    };
    let own = lines.iter().filter(|line| !line.starts_with("make"));
    own.clone()
        .rfind(names_error)
        .or(lines.last())
        .map_or("", |line| line.trim())
}
