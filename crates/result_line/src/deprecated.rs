//! The first types for the line. Callers build and match them whole, so they cannot grow.

#![allow(deprecated)]

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Ending, MoveTimes, ParseError};

/// How one game ended. `Display` writes the line, without its newline, and `FromStr` reads it.
#[deprecated(note = "use `GameSummary`, which has every field of the line")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    /// The format's [`VERSION`](crate::VERSION).
    pub version: u32,
    /// Which game was played.
    pub game: Game,
    /// The map, as the command line named it.
    pub map: String,
    /// The seed that repeats the game.
    pub seed: u64,
    /// Each player's place: see [`ranks`](crate::ranks).
    pub ranks: Vec<usize>,
    /// What went wrong, in words. It is empty after a clean game.
    pub errors: Vec<String>,
    /// The players, in the order of their seats.
    pub players: Vec<PlayerResult>,
}

/// A game that has a referee.
#[deprecated(note = "use `GameKind`, which has every game")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    /// Refereed by `filler_vm`.
    Filler,
    /// Refereed by `bomb_server`.
    Bomb,
}

/// How one player fared.
#[deprecated(note = "use `PlayerSummary`, which has every field of the line")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerResult {
    /// Its command in Filler; the name that it gave in Bomb.
    pub name: String,
    /// Rounds won, in Bomb.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins: Option<u32>,
    /// Pieces placed in Filler; points in Bomb.
    pub score: u64,
    /// Why it stopped playing.
    pub ended: Ending,
    /// How long it took to answer.
    #[serde(flatten)]
    pub times: MoveTimes,
}

impl FromStr for GameResult {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        line.parse::<crate::GameSummary>()?;
        Ok(serde_json::from_str(line)?)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
