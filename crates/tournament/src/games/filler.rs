//! École 42's Filler.

use filler_rules::{Map, Protocol, Seat};
use result_line::GameKind;

use super::{Arguments, Flag, Game, Link, Setup};
use crate::rules::{MOVE_MS, STARTUP_MS};

const WRAP: &str = "wrap";
const STOP_WHEN_DECIDED: &str = "stop_when_decided";

pub(super) const FILLER: Game = Game {
    name: "filler",
    title: "Filler",
    kind: GameKind::Filler,
    referee: "filler_vm",
    flags: &[
        ("strict", Flag::Switch(WRAP, false)),
        ("no-strict", Flag::Switch(WRAP, true)),
        ("stop-when-decided", Flag::Switch(STOP_WHEN_DECIDED, true)),
    ],
    maps: &[
        ("map00", include_str!("../../maps/filler/map00")),
        ("map01", include_str!("../../maps/filler/map01")),
        ("map02", include_str!("../../maps/filler/map02")),
        ("obstacles", include_str!("../../maps/filler/obstacles")),
    ],
    referee_has_maps: false,
    has_tables: false,
    seats_on: |map| seats_on(Protocol::PLATEAU, map),
    arguments,
    link: |command| (Link::Pipes, command),
};

/// The referees play on without a start, as the originals do, and every game is then a 0-0 draw or
/// a walkover.
pub(super) fn seats_on(protocol: Protocol, map: &str) -> Result<usize, String> {
    let map = Map::read(protocol, map.as_bytes()).map_err(|error| error.to_string())?;
    match map.missing_start(&Seat::ALL) {
        Some(missing) => Err(missing.to_string()),
        None => Ok(Seat::ALL.len()),
    }
}

fn arguments(setup: &Setup) -> Arguments {
    let rules = setup.rules;
    Arguments::default()
        .switch("--strict", !rules.is_on(WRAP))
        .switch("--stop-when-decided", rules.is_on(STOP_WHEN_DECIDED))
        .value("--trace", "/dev/null")
        .optional("-t", rules.seconds(MOVE_MS))
        .optional("--startup", rules.seconds(STARTUP_MS))
        .optional("-f", setup.map)
        .value("-s", setup.seed)
        .value("-p1", &setup.seats[0].command)
        .value("-p2", &setup.seats[1].command)
}
