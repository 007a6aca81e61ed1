//! The record of a game: one JSON object a line, from which it can be shown again.
//!
//! A record holds what happened, not how to work it out, so reading one needs no random generator.
//! A server writes each [`Entry`] with `Display`. A viewer takes them from a [`Reader`] and applies
//! them to a [`Scene`].
//!
//! ```
//! use bomb_rules::record::{Entry, Reader, Scene};
//!
//! let record = r#"
//! {"type":"game","version":1,"map":"tiny","arena":["9","1x3","p.p"],"seed":1,"rounds":1,"tick_ms":250}
//! {"type":"round","round":1,"players":[{"name":"Ada","seat":0,"wins":0,"score":0,"at":[0,0]}]}
//! {"type":"tick","tick":1,"players":[{"id":0,"at":[1,0],"command":"RIGHT"}],"scores":[0]}
//! "#;
//! let mut entries = Reader::new(record.as_bytes());
//! let Some(Ok(Entry::Game(game))) = entries.next() else { panic!() };
//! let mut scene = Scene::new(game);
//! for entry in entries {
//!     scene.apply(&entry?);
//! }
//! assert_eq!(scene.players[0].position.col, 1);
//! # Ok::<(), bomb_rules::record::RecordError>(())
//! ```

mod incident;
mod margin;
mod reader;
mod scene;
mod spelling;
#[cfg(test)]
mod tests;

use std::fmt;

use grid_core::Point;
use serde::{Deserialize, Serialize};

pub use incident::{Incident, IncidentKind};
pub use margin::{Margin, Stderr};
pub use reader::{MAX_LINE_BYTES, Reader, RecordError, RecordFault};
pub use scene::{Actor, Cause, Fate, Scene};

use crate::{Bomb, Command, Death, Map, PlayerId};

/// The version of the format that this crate writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// One line of a record. `Display` writes it, without its newline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    /// The first line of a game. A record may hold several games.
    Game(Game),
    /// A round begins, on a fresh map.
    Round {
        /// Its number, from 1. A round that is restarted keeps its number.
        round: u32,
        /// The players, by id.
        players: Vec<Entrant>,
    },
    /// A tick was played.
    Tick(Tick),
    /// The round is over, or was broken off.
    RoundEnd {
        /// The survivor, if the round was played out and had one.
        winner: Option<PlayerId>,
    },
    /// The game is over, or was stopped.
    GameEnd {
        /// Everyone who played, best first.
        standings: Vec<Standing>,
    },
}

/// What holds for a whole game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// The format's [`VERSION`].
    pub version: u32,
    /// The map, as the command line named it.
    pub map: String,
    /// The map itself, written as the lines of its file.
    #[serde(with = "spelling::map")]
    pub arena: Map,
    /// The seed that repeats the game.
    pub seed: u64,
    /// The number of rounds planned.
    pub rounds: u32,
    /// The time between ticks, or the deadline in lockstep.
    pub tick_ms: u64,
}

/// A player at the start of a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// The name that it gave.
    pub name: String,
    /// A small number to choose its colour by. Unlike its id, this stays when another player leaves.
    pub seat: usize,
    /// The rounds that it has won so far.
    pub wins: u32,
    /// Its points so far.
    pub score: u64,
    /// Its spawn.
    #[serde(with = "spelling::cell")]
    pub at: Point,
}

/// One tick. `players` and `bombs` are as the states showed them, just before the fuses burnt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    /// Its number in the round, from 1.
    pub tick: u32,
    /// Whether the stones have fallen.
    #[serde(default, skip_serializing_if = "is_false")]
    pub sudden_death: bool,
    /// Whether the round ended here, so that no state was sent and the flames killed nobody.
    #[serde(default, skip_serializing_if = "is_false")]
    pub last: bool,
    /// The living players, by id.
    pub players: Vec<Step>,
    /// The players who died by leaving.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left: Vec<PlayerId>,
    /// The bombs, oldest first.
    #[serde(
        default,
        skip_serializing_if = "Vec::is_empty",
        with = "spelling::bombs"
    )]
    pub bombs: Vec<Bomb>,
    /// The cells that a flame reached. A stone on one of them broke.
    #[serde(
        default,
        skip_serializing_if = "Vec::is_empty",
        with = "spelling::cells"
    )]
    pub flames: Vec<Point>,
    /// The players whom the flames killed.
    #[serde(
        default,
        skip_serializing_if = "Vec::is_empty",
        with = "spelling::deaths"
    )]
    pub deaths: Vec<Death>,
    /// What was said since the last tick.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub says: Vec<Say>,
    /// Each player's points in the game, by id, once the fuses have burnt.
    pub scores: Vec<u64>,
}

/// What a living player did in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The player.
    pub id: PlayerId,
    /// Where it stands after its command.
    #[serde(with = "spelling::cell")]
    pub at: Point,
    /// Its command, even if that was blocked.
    #[serde(with = "spelling::command")]
    pub command: Command,
    /// Whether it is sent JSON rather than text.
    #[serde(default, skip_serializing_if = "is_false")]
    pub json: bool,
}

/// A player's words for the spectators.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Say {
    /// Who spoke.
    pub id: PlayerId,
    /// The words.
    pub text: String,
}

/// How a player did in the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The number of players who did better.
    pub rank: usize,
    /// The name that it gave.
    pub name: String,
    /// As in [`Entrant::seat`].
    pub seat: usize,
    /// The rounds that it won.
    pub wins: u32,
    /// Its points.
    pub score: u64,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

fn is_false(flag: &bool) -> bool {
    !flag
}
