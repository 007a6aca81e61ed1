//! A bot's faults with what it wrote, which in a contest only its own entrant may read.

use std::collections::HashMap;
use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use league::report::{Incident, Row};
use league::{League, Played, VersionId};
use maud::{Markup, html};
use plain_text::{counted, inert};

use crate::layout::{Root, View};

const ROOT: Root = Root("../");
/// A broken bot fails in every game, and mostly in one way.
const MOST_KINDS: usize = 20;

/// The organiser's folders, each with what stands for it. A traceback would give them away.
static FOLDERS: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let folders = [
        (env::current_dir().ok(), "."),
        (env::var_os("HOME").map(PathBuf::from), "~"),
    ];
    let named = folders
        .into_iter()
        .filter_map(|(folder, short)| Some((folder?.to_str()?.to_owned(), short)));
    named.filter(|(folder, _)| folder.len() > 1).collect()
});

/// Where a site has the private page of `bot`, unless all the bots are the organiser's own. Only
/// someone who has the log can work it out.
pub fn private_path(league: &League, bot: VersionId) -> Option<String> {
    let known = format!("{}\n{}", league.secret(), league.version(bot).bot.label);
    let digest = blake2b_simd::Params::new()
        .hash_length(16)
        .hash(known.as_bytes());
    (!league.run().is_own_work).then(|| format!("private/{}.html", digest.to_hex()))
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
            let count = counts.entry(incident.public_cause.clone()).or_default();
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
                        @if let others @ 1.. = counts[&incident.public_cause] - 1 {
                            " (and in " (counted(others, "other game", "other games")) ")"
                        }
                    }
                    @if let Some(path) = view.replay_path(game) {
                        a.button href={ (ROOT.0) (path) @if let Some(turn) = incident.turn { "#turn=" (turn) } } { "Watch" }
                    }
                }
                @if shows_stderr && !incident.stderr.is_empty() {
                    pre { @for line in without_folders(incident.stderr).lines() { (inert(line)) "\n" } }
                }
            }
        }
        @if kinds.len() > MOST_KINDS { p.note { "These are the latest " (MOST_KINDS) " causes." } }
    }
}

fn without_folders(text: &str) -> String {
    FOLDERS
        .iter()
        .fold(text.to_owned(), |text, (folder, short)| {
            text.replace(folder, short)
        })
}
