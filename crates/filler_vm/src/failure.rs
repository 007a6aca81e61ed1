//! What keeps a game from being played: the cause for stderr, and the original's text and status.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use cli::ReadError;
use filler_referee::{Overwrite, RecordError, ResumeError};
use filler_rules::MapError;

use crate::texts;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0} (see --help)")]
    Usage(String),
    #[error("-i and -p1 both ask for the first seat (see --help)")]
    InteractiveWithPlayer,
    #[error(transparent)]
    MapFile(#[from] ReadError),
    #[error("{name}: {source}")]
    Map { name: String, source: MapError },
    #[error(transparent)]
    Resume(#[from] ResumeError),
    #[error("cannot start `{command}`: {source}")]
    Launch {
        command: String,
        source: launch::StartError,
    },
    #[error("cannot write the trace to {}: {source}", path.display())]
    Trace { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Overwrite(#[from] Overwrite),
    #[error("cannot write to stdout: {0}")]
    Output(io::Error),
    #[error("cannot run the game: {0}")]
    System(io::Error),
}

impl Failure {
    pub fn status(&self) -> u8 {
        match self {
            Self::Usage(_) | Self::InteractiveWithPlayer => 42,
            Self::Map {
                source: MapError::TooSmall(_),
                ..
            } => 21,
            Self::Map { .. } | Self::MapFile(ReadError::TooLong { .. }) => 251,
            Self::Trace { .. } | Self::Record(_) | Self::Overwrite(_) => 252,
            Self::Launch { .. } => 253,
            Self::MapFile(_) | Self::Resume(_) => 255,
            Self::Output(_) | Self::System(_) => 214,
        }
    }

    /// What the original prints on stdout in the same case.
    pub fn original_text(&self, invoked_as: &str) -> String {
        let error = |what| format!("error:\n{what}\n");
        match self {
            Self::Usage(_) => texts::usage(invoked_as),
            Self::InteractiveWithPlayer => format!(
                "{invoked_as}: Wrong given arguments\n{}",
                texts::usage(invoked_as)
            ),
            Self::Map {
                source: MapError::TooSmall(_),
                ..
            } => format!("{invoked_as}: the map is too small\n"),
            Self::Map { .. } | Self::MapFile(ReadError::TooLong { .. }) => error("wrong map file"),
            Self::Trace { .. } => error("can not write in filler.trace"),
            Self::Record(_) | Self::Overwrite(_) => error("can not write the file"),
            Self::Launch { .. } => error("bad player"),
            Self::MapFile(_) | Self::Resume(_) => error("can not read the file"),
            Self::Output(_) | Self::System(_) => "An error occured. aborting...\n".to_owned(),
        }
    }

    pub fn is_closed_stdout(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == ErrorKind::BrokenPipe)
    }
}

pub fn warn(message: &dyn Display) {
    cli::report("filler_vm", message);
}
