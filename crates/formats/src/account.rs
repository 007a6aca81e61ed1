//! What became of a bot's processes.

use serde::{Deserialize, Serialize};

/// SIGHUP, SIGINT, SIGKILL and SIGTERM, which have these numbers on every Unix.
const SENT_SIGNALS: [i32; 4] = [1, 2, 9, 15];

/// What a bot and all that it started used in one game, and how it ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// User and system time together, in milliseconds.
    pub cpu_ms: u64,
    /// The most memory that it held at once, in KiB.
    pub peak_kib: u64,
    /// How it ended.
    pub end: End,
    /// The end of what it wrote to stderr. This is the bot's own text, and not yet inert.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

impl From<End> for Account {
    /// The account of a bot that has not run.
    fn from(end: End) -> Self {
        Self {
            end,
            ..Self::default()
        }
    }
}

/// How a bot's process ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// It exited with this status.
    Exited(i32),
    /// It died of this signal.
    Signalled(i32),
    /// It was still running when the referee was done with it.
    #[default]
    #[serde(alias = "interrupted")]
    Dismissed,
    /// It never took its seat, for this reason, which quotes neither its command nor its stderr.
    CannotStart(String),
    /// It was left out, since it had hung in game after game.
    Benched,
    /// It passed the limit on memory.
    OverMemory,
    /// It passed the limit on CPU time.
    OverCpu,
}

impl End {
    /// What the bot did that loses the game whatever it has scored, as it would follow its name.
    pub fn offence(&self) -> Option<String> {
        match self {
            Self::CannotStart(cause) => Some(format!("cannot start: {cause}")),
            Self::Benched => {
                Some("is benched until it changes, for hanging in game after game".into())
            }
            Self::OverMemory => Some("passed the memory limit".into()),
            Self::OverCpu => Some("passed the CPU limit".into()),
            Self::Exited(_) | Self::Signalled(_) | Self::Dismissed => None,
        }
    }

    /// Whether the bot did not play at all.
    pub fn is_forfeit(&self) -> bool {
        matches!(self, Self::CannotStart(_) | Self::Benched)
    }

    /// Whether it looks like the work of a person, a scheduler or a kernel short of memory.
    pub fn came_from_outside(&self) -> bool {
        match *self {
            Self::Signalled(signal) => SENT_SIGNALS.contains(&signal),
            // This is how a shell or a JVM reports a signal.
            Self::Exited(status) => SENT_SIGNALS.contains(&status.saturating_sub(128)),
            _ => false,
        }
    }
}
