//! One line of JSON, with a version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Why a line cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// It ends too soon, as when its writer was stopped.
    #[error("the line is cut short")]
    CutShort,
    /// It is not what it should be, which is the first text, for the reason in the second.
    #[error("not {0} ({1})")]
    Malformed(&'static str, String),
    /// A later release wrote it.
    #[error("it has version {0}, and this program reads up to version {1}")]
    TooNew(u32, u32),
}

/// A format whose lines have a `version` field. An added field keeps the version.
pub trait Line: DeserializeOwned {
    /// What such a line is, with its article.
    const NAME: &str;
    /// The version that is written, and the newest that is read.
    const VERSION: u32;

    /// The version that this line has.
    fn version(&self) -> u32;

    /// What must hold beyond its shape, so that its lists can be indexed.
    fn check(&self) -> Result<(), &'static str> {
        Ok(())
    }

    /// Reads one line.
    fn parse(text: &[u8]) -> Result<Self, LineError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let line = serde_json::from_slice::<Self>(text);
        // A later version may have another shape, which must not hide the real cause.
        let version = match &line {
            Ok(line) => line.version(),
            Err(_) => serde_json::from_slice(text).map_or(0, |it: Versioned| it.version),
        };
        let malformed = |cause| LineError::Malformed(Self::NAME, cause);
        match line {
            _ if version > Self::VERSION => Err(LineError::TooNew(version, Self::VERSION)),
            Ok(line) => line
                .check()
                .map(|()| line)
                .map_err(|cause| malformed(cause.into())),
            Err(error) if error.is_eof() => Err(LineError::CutShort),
            Err(error) => Err(malformed(
                error.to_string().replace("line 1 column", "column"),
            )),
        }
    }
}

/// `value` as JSON, with a newline.
pub fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}
