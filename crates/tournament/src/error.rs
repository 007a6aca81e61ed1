//! Why the program stops.

use std::fmt::Display;
use std::io;

/// Why a tournament could not be played or reported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The command line is wrong.
    #[error("{0} (see --help)")]
    Usage(#[from] lexopt::Error),
    /// A map, a roster or a log cannot be read.
    #[error(transparent)]
    Read(#[from] cli_manners::ReadError),
    /// A map or a roster is not text.
    #[error("{0}: {1}")]
    Encoding(String, plain_text::EncodingError),
    /// A log cannot be used.
    #[error("{0}: {1}")]
    Log(String, LogError),
    /// A game gave no result.
    #[error(transparent)]
    Game(#[from] GameError),
    /// The system refused, or a file is not what it should be.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub(crate) fn usage(message: impl Into<lexopt::Error>) -> Self {
        Self::Usage(message.into())
    }

    /// An error in the file or folder with this name.
    pub(crate) fn at(name: impl Display, cause: impl Display) -> Self {
        Self::Io(io::Error::other(format!("{name}: {cause}")))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another tournament is writing to it")]
    InUse,
    #[error("line {0}: longer than the limit of {1} bytes")]
    TooLong(usize, u64),
    #[error("line {0}: not a game of a tournament log ({1})")]
    Malformed(usize, String),
    #[error("line {0}: the log has version {1}, and this program reads up to version {2}")]
    TooNew(usize, u32, u32),
    #[error("it comes from other settings ({0}); name another log, or remove this one")]
    OtherSettings(&'static str),
    #[error("line {0}: this game comes from other settings than those before it")]
    OtherTournament(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum GameError {
    #[error("{}", child_process::missing_sibling(.0, .1))]
    NoReferee(String, io::Error),
    #[error("{game} gave no result: {cause}")]
    NoResult { game: String, cause: String },
    #[error("{label} cannot start: {cause}")]
    CannotStart { label: String, cause: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}
