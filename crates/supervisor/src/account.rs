//! What a supervisor saw of its bot.

use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

/// What a bot and all that it started used in one game, and how it ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Account {
    /// User and system time together, in milliseconds.
    pub cpu_ms: u64,
    /// The most memory that was resident at once, in KiB.
    pub peak_kib: u64,
    /// How it ended.
    pub end: End,
    /// The end of what it wrote to stderr. This is the bot's own text, and not yet inert.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

/// How a bot's process ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// It exited with this status.
    Exited(i32),
    /// It died of this signal.
    Signalled(i32),
    /// It was still running when the referee was done with it.
    Dismissed,
    /// Someone other than the referee ended its supervisor.
    #[default]
    Interrupted,
    /// The system could not run it, for this reason.
    CannotStart(String),
    /// It passed the limit on memory.
    OverMemory,
    /// It passed the limit on CPU time.
    OverCpu,
}

impl End {
    /// Whether it looks like the work of a person, a scheduler or a kernel short of memory.
    pub fn came_from_outside(&self) -> bool {
        let is_sent = |signal| [SIGHUP, SIGINT, SIGKILL, SIGTERM].contains(&signal);
        match *self {
            Self::Interrupted => true,
            Self::Signalled(signal) => is_sent(signal),
            // This is how a shell, a JVM or bubblewrap reports a signal.
            Self::Exited(status) => is_sent(status.saturating_sub(128)),
            _ => false,
        }
    }
}
