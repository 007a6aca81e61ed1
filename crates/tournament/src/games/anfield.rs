//! Filler as 01-edu's schools play it.

use filler_rules::Protocol;
use result_line::GameKind;

use super::filler::seats_on;
use super::{Arguments, Game, Link, Setup};
use crate::rules::{MOVE_MS, STARTUP_MS};

pub(super) const ANFIELD: Game = Game {
    name: "anfield",
    title: "Filler",
    kind: GameKind::Anfield,
    referee: "game_engine",
    flags: &[],
    maps: &[
        ("map00", include_str!("../../maps/anfield/map00")),
        ("map01", include_str!("../../maps/anfield/map01")),
        ("map02", include_str!("../../maps/anfield/map02")),
    ],
    referee_has_maps: false,
    has_tables: false,
    seats_on: |map| seats_on(Protocol::Anfield, map),
    arguments,
    link: |command| (Link::Pipes, command),
};

/// Nearby seeds deal nearly the same game. A schedule's seeds are spread over 32 bits, and a game
/// draws from a run of a few thousand, so two games all but never meet.
fn arguments(setup: &Setup) -> Arguments {
    let rules = setup.rules;
    Arguments::default()
        .switch("--commands", true)
        .optional("--move-time", rules.seconds(MOVE_MS))
        .optional("--startup", rules.seconds(STARTUP_MS))
        .optional("-f", setup.map)
        .value("-s", setup.seed)
        .value("-p1", &setup.seats[0].command)
        .value("-p2", &setup.seats[1].command)
}
