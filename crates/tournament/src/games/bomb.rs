//! Bomb.

use bomb_rules::Map;
use result_line::GameKind;

use super::{Arguments, Flag, Game, Link, Setup};
use crate::bot::STDIO;
use crate::rules::{MOVE_MS, STARTUP_MS};

const ROUNDS: &str = "rounds";

pub(super) const BOMB: Game = Game {
    name: "bomb",
    title: "Bomb",
    kind: GameKind::Bomb,
    referee: "bomb_server",
    flags: &[("rounds", Flag::Number(ROUNDS))],
    maps: &[
        ("arena", include_str!("../../maps/bomb/arena.map")),
        ("duel", include_str!("../../maps/bomb/duel.map")),
        ("maze", include_str!("../../maps/bomb/maze.map")),
        ("octagon", include_str!("../../maps/bomb/octagon.map")),
        ("crowd", include_str!("../../maps/bomb/crowd.map")),
    ],
    referee_has_maps: true,
    has_tables: true,
    seats_on,
    arguments,
    link,
};

fn seats_on(map: &str) -> Result<usize, String> {
    let map = Map::parse(map.as_bytes()).map_err(|error| error.to_string())?;
    Ok(map.spawns().count())
}

fn arguments(setup: &Setup) -> Arguments {
    let rules = setup.rules;
    let arguments = Arguments::default()
        .switch("--headless", true)
        .switch("--lockstep", true)
        .switch("--private-seats", true)
        .value("--listen", "127.0.0.1:0")
        .optional("--tick-ms", rules.number(MOVE_MS))
        .optional("--startup", rules.seconds(STARTUP_MS))
        .optional("--rounds", rules.number(ROUNDS))
        .optional("--map", setup.map)
        .value("--seed", setup.seed);
    let bots = setup.seats.iter();
    bots.fold(arguments, |all, bot| all.value("--bot", bot.operand()))
}

fn link(command: &str) -> (Link, &str) {
    match command.strip_prefix(STDIO) {
        Some(command) => (Link::Pipes, command),
        None => (Link::Socket, command),
    }
}
