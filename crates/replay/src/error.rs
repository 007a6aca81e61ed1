//! What can go wrong.

use std::io;
use std::path::Path;

use spectator::games::Fault;

/// The program's name, for its messages.
pub const NAME: &str = "replay";

/// Why a game could not be shown, or not all of it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input cannot be opened.
    #[error(transparent)]
    Open(#[from] cli::ReadError),
    /// The named input is at fault.
    #[error("{0}: {1}")]
    Input(String, Fault),
    /// The named output cannot be written, or the named judge or server has failed.
    #[error("{0}: {1}")]
    Output(String, io::Error),
}

impl Error {
    pub(crate) fn input(file: &Path, fault: impl Into<Fault>) -> Self {
        Self::Input(cli::input_name(file), fault.into())
    }

    /// A game that is only cut short has been shown as far as it goes, so it gets just a warning.
    pub(crate) fn unless_cut_short(self) -> Result<(), Self> {
        let Self::Input(_, Fault::CutShort) = self else {
            return Err(self);
        };
        cli::report(NAME, self);
        Ok(())
    }
}
