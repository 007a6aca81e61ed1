//! `live.js`: the league's state, for pages that are already open.
//!
//! It is a script because a page that was opened as a file may load scripts, but may not fetch.

use league::Played;
use league::report::{Row, signed};
use serde_json::json;

use super::layout::{View, won_drawn_lost};

/// The projector chooses among this many of the latest games.
const GAMES_ON_OFFER: usize = 200;

pub(crate) fn script(view: &View) -> String {
    let standing = |row: &Row| {
        json!({
            "place": row.place,
            "label": view.name(row.version),
            "rating": signed(view.report.overall.strength(row).unwrap_or(row.rating).estimate),
            "record": won_drawn_lost(row.record),
        })
    };
    let game = |game: &&Played| {
        Some(json!({
            "page": view.replay_path(game)?,
            "labels": Vec::from_iter(view.league().seats_in(game).map(|(_, seat)| view.name(seat.version))),
        }))
    };
    let games = view
        .standings
        .games
        .iter()
        .rev()
        .take(50 * GAMES_ON_OFFER)
        .filter_map(game);
    let state = json!({
        "revision": view.revision(),
        "title": view.title(),
        "progress": view.winners().unwrap_or_else(|| view.progress()),
        "live": view.is_live(),
        "warnings": view.warnings(),
        "standings": Vec::from_iter(view.report.overall.bots.iter().map(standing)),
        "games": Vec::from_iter(games.take(GAMES_ON_OFFER)),
    });
    format!("document.dispatchEvent(new CustomEvent(\"league\", {{ detail: {state} }}));\n")
}
