//! The one-line JSON result that gridarena's referees print.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Game, Line};

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSummary {
    /// The format's [version](Line::VERSION).
    pub version: u32,
    /// Which game was played.
    pub game: Game,
    /// The map, as the command line named it.
    pub map: String,
    /// The seed that repeats the game: any `u64`, or for Anfield any `i64`.
    pub seed: i128,
    /// Each player's place: see [`ranks`].
    pub ranks: Vec<usize>,
    /// What went wrong, in words. It is empty after a clean game.
    pub errors: Vec<String>,
    /// The players, in the order of their seats.
    pub players: Vec<PlayerSummary>,
    /// Set if the machine was too busy to keep the game's deadlines fair, so that the result may be
    /// wrong: the milliseconds for which the referee was kept waiting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starved_ms: Option<u64>,
}

impl GameSummary {
    /// A game with no errors. `ranks` has a place for each of `players`.
    pub fn new(
        game: Game,
        map: String,
        seed: impl Into<i128>,
        players: Vec<PlayerSummary>,
        ranks: Vec<usize>,
    ) -> Self {
        Self {
            version: Self::VERSION,
            game,
            map,
            seed: seed.into(),
            ranks,
            errors: Vec::new(),
            players,
            starved_ms: None,
        }
    }
}

impl Line for GameSummary {
    const NAME: &str = "a result line";
    const VERSION: u32 = 1;

    fn version(&self) -> u32 {
        self.version
    }

    fn check(&self) -> Result<(), &'static str> {
        let agree = self.ranks.len() == self.players.len();
        agree
            .then_some(())
            .ok_or("it does not have one rank for each player")
    }
}

/// How one player fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerSummary {
    /// Its command in Filler; its label, or else the name that it gave, in Bomb.
    pub name: String,
    /// Rounds won, in Bomb.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins: Option<u32>,
    /// Pieces placed in Filler, cells owned in Anfield, points in Bomb.
    pub score: u64,
    /// Why it stopped playing.
    pub ended: Ending,
    /// How long it took to answer.
    #[serde(flatten)]
    pub times: MoveTimes,
    /// States that it had not answered by the deadline, in Bomb.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late: Option<u64>,
    /// Lines that were no command, in Bomb.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unknown_commands: Option<u64>,
    /// The fault that put it out, or else the first that it played on after.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
}

impl PlayerSummary {
    /// A player with the fields that every game has.
    pub fn new(name: String, score: u64, ended: Ending, times: MoveTimes) -> Self {
        Self {
            name,
            wins: None,
            score,
            ended,
            times,
            late: None,
            unknown_commands: None,
            fault: None,
        }
    }
}

/// What a player did wrong, and when.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// The number that `replay --turn` takes.
    pub turn: u64,
    /// The cause in words, without the player's name or the turn. It may quote the player.
    pub cause: String,
}

/// Why a player stopped playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// It played to the end: in Filler, until its piece fitted nowhere.
    Finished,
    /// The referee ended the game early, through no fault of the player.
    Stopped,
    /// It made an illegal move while a legal one existed.
    IllegalMove,
    /// It sent something that the protocol does not allow.
    BadReply,
    /// It did not answer, or did not read, in time.
    Timeout,
    /// It died or hung up while it could still play.
    Crashed,
}

/// The times that a player took to answer, by the wall clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveTimes {
    /// The number of answers timed.
    pub moves: u64,
    /// Their mean, in milliseconds.
    pub mean_ms: f64,
    /// The slowest, in milliseconds.
    pub slowest_ms: f64,
}

impl MoveTimes {
    /// Counts one more answer.
    pub fn record(&mut self, time: Duration) {
        let ms = time.as_secs_f64() * 1000.0;
        self.merge(Self {
            moves: 1,
            mean_ms: ms,
            slowest_ms: ms,
        });
    }

    /// Counts the answers of `other` too.
    pub fn merge(&mut self, other: Self) {
        self.moves += other.moves;
        self.mean_ms +=
            (other.mean_ms - self.mean_ms) * other.moves as f64 / self.moves.max(1) as f64;
        self.slowest_ms = self.slowest_ms.max(other.slowest_ms);
    }
}

/// For each player, the number of players with a higher score: 0 is best, and a tie shares a rank.
pub fn ranks<Score: Ord>(scores: &[Score]) -> Vec<usize> {
    let rank = |score| scores.iter().filter(|&other| other > score).count();
    scores.iter().map(rank).collect()
}
