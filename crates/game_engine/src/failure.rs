//! What keeps a game from being played: the original's text and status, and the cause.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use filler_referee::{Overwrite, RecordError, ResumeError};

use crate::texts;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Flag(String),
    #[error("-file, -player1 and -player2 flags are required")]
    Incomplete,
    #[error("{}: {source}", path.display())]
    Missing { path: PathBuf, source: io::Error },
    #[error("{name}: {source}")]
    Unreadable { name: String, source: io::Error },
    #[error("{0}")]
    Map(String),
    #[error(transparent)]
    Resume(#[from] ResumeError),
    #[error(transparent)]
    Overwrite(#[from] Overwrite),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("cannot write to stdout: {0}")]
    Output(io::Error),
    #[error("cannot run the game: {0}")]
    System(io::Error),
}

impl Failure {
    /// Says what the original would and why, and gives the exit status. `json` keeps stdout empty.
    pub fn report(&self, invoked_as: &str, json: bool) -> u8 {
        match self {
            Self::Output(error) if error.kind() == ErrorKind::BrokenPipe => return 0,
            Self::Flag(_) | Self::Incomplete => {
                print_to_stderr(&format!("{self}\n{}", texts::usage(invoked_as)));
            }
            Self::Missing { path, .. } => {
                warn(self);
                if path.to_string_lossy().contains(' ') {
                    warn("a player is the path of a file; for one with arguments, add --commands");
                }
                print_to_stderr("Error: file not valid\n");
            }
            Self::Map(_) => {
                warn(self);
                print_to_stderr("Error: invalid map\n");
            }
            Self::Unreadable { name, source } if !json => {
                // If this cannot be printed either, the status still tells.
                let _ = cli::print(go_error(name, source));
            }
            _ => warn(self),
        }
        if matches!(self, Self::Flag(_)) { 2 } else { 1 }
    }
}

/// The line in which Go names a file that it cannot read.
fn go_error(name: &str, error: &io::Error) -> String {
    let call = if error.kind() == ErrorKind::IsADirectory {
        "read"
    } else {
        "open"
    };
    let words = error.to_string().to_lowercase();
    let words = words.split(" (os error").next().unwrap_or_default();
    format!("{call} {name}: {words}\n")
}

pub fn warn(message: impl Display) {
    cli::report("game_engine", message);
}

pub fn print_to_stderr(text: &str) {
    // With stderr gone there is nowhere left to complain.
    let _ = io::stderr().write_all(text.as_bytes());
}
