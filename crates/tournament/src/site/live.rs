//! `live.js`: the league's state, for pages that are already open.
//!
//! It is a script because a page that was opened as a file may load scripts, but may not fetch.

use plain_text::inert;
use serde_json::json;

use super::layout::{View, won_drawn_lost};
use crate::log::Entry;
use crate::report::Row;
use crate::report::words::signed;

/// The projector chooses among this many of the latest games.
const GAMES_ON_OFFER: usize = 200;

pub(super) fn script(view: &View) -> String {
    let standing = |row: &Row| {
        json!({
            "label": inert(row.label),
            "rating": signed(row.rating.estimate),
            "record": won_drawn_lost(row.record),
        })
    };
    let game = |entry: &Entry| {
        Some(json!({
            "page": view.replay_path(entry)?,
            "labels": Vec::from_iter(entry.seats().map(|(_, bot)| inert(&bot.label))),
        }))
    };
    let games = view.league.games.iter().rev().filter_map(game);
    let state = json!({
        "revision": view.revision(),
        "title": view.title(),
        "progress": view.progress(),
        "live": view.is_live,
        "warnings": Vec::from_iter(view.report.warnings.iter().map(inert)),
        "standings": Vec::from_iter(view.report.overall.bots.iter().map(standing)),
        "games": Vec::from_iter(games.take(GAMES_ON_OFFER)),
    });
    format!("document.dispatchEvent(new CustomEvent(\"league\", {{ detail: {state} }}));\n")
}
