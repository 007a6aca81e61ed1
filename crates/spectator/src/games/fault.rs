//! What can be wrong with a game's input.

use std::io;

use bomb_rules::record::{RecordError, RecordFault};
use filler_rules::wire::{Problem, ReadError};

/// The most that a game's frames may take, so that an endless input cannot fill the memory.
pub(super) const MOST_BYTES: usize = 128 << 20;

/// What is wrong with the input.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Filler(#[from] ReadError),
    #[error(transparent)]
    Bomb(#[from] RecordError),
    #[error("it is empty")]
    Empty,
    #[error("the game is cut short")]
    CutShort,
    #[error("the game's changes take more than the limit of {} MiB", MOST_BYTES >> 20)]
    TooLong,
    #[error("a round has more players than its map has spawns")]
    TooManyPlayers,
    #[error("there is no turn {wanted}: the last is {last}")]
    NoSuchTurn { wanted: usize, last: usize },
    #[error("player {0} was sent no state on that turn")]
    NothingSent(usize),
    #[error("--player is for Bomb: a turn of Filler has only one")]
    NoPlayerToChoose,
}

impl Fault {
    /// An input that ends within a line is only cut short.
    pub(super) fn forgiving_a_torn_line(self) -> Self {
        match self {
            Self::Filler(ReadError {
                problem: Problem::CutShort,
                ..
            })
            | Self::Bomb(RecordError {
                fault: RecordFault::CutShort,
                ..
            }) => Self::CutShort,
            other => other,
        }
    }
}
