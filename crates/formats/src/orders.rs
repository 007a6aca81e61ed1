//! What a tournament tells a referee beyond its flags, and what it gets back.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{Account, GameSummary};

/// How to run the bots of one game. A referee that has orders prints a [`Ruling`] for `--json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    /// One for each bot, in order.
    pub seats: Vec<Seat>,
    /// Whether to keep their stderr out of the record, which anyone may see.
    pub hides_stderr: bool,
}

impl Orders {
    /// The environment variable that holds them as JSON.
    pub const VARIABLE: &str = "GRIDARENA_ORDERS";
}

/// The orders for one bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// What the record calls it, since its command may hold secrets.
    pub name: String,
    /// Where and how it runs.
    pub terms: Terms,
}

/// Where a bot runs, and what it may use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// What it may use.
    pub limits: Limits,
    /// Its current folder, if not ours.
    pub folder: Option<PathBuf>,
    /// What confines it, if anything.
    pub sandbox: Option<Sandbox>,
}

/// What a bot, with all that it starts, may use in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// Memory, in KiB.
    pub memory_kib: Option<u64>,
    /// CPU time, in milliseconds.
    pub cpu_ms: Option<u64>,
}

/// What a confined program sees of the machine, beyond the system's own programs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sandbox {
    /// The absolute paths of the files and folders that it may read.
    pub visible: Vec<PathBuf>,
    /// The one folder that it may write in.
    pub writable: Option<Mount>,
    /// Whether it is a build, which may fetch packages and has room for them.
    pub is_build: bool,
}

/// A folder that has another path inside a sandbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mount {
    /// Its path outside.
    pub source: PathBuf,
    /// Its path inside.
    pub target: PathBuf,
}

/// What came of a game. The machine's trouble is no ruling: the referee then fails with the cause.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// It was played. There is an account for each seat.
    Played(GameSummary, Vec<Account>),
    /// The bot of this seat never took it, for the reason in its account.
    EmptySeat(usize, Account),
}
