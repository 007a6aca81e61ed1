//! Reading a log, which a crash may have cut short.

use std::io::{BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::entry::{Entry, Line, VERSION};
use crate::error::LogError;

/// How every line starts. A last line that starts otherwise is not ours to drop.
const OPENING: &[u8] = br#"{"version":"#;
const LONGEST_LINE: u64 = 8 << 20;

#[derive(Debug, PartialEq)]
pub(super) enum End {
    Clean,
    NoNewline,
    /// A write was cut short. Its remains begin at this byte.
    Torn {
        start: u64,
    },
}

/// Gives `take` each line with its number.
pub(super) fn read(
    input: impl Read,
    mut take: impl FnMut(Line, usize) -> Result<(), LogError>,
) -> Result<End, LogError> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    let (mut line, mut start, mut end) = (Vec::new(), 0, End::Clean);
    for number in 1.. {
        line.clear();
        let length = (&mut input)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)? as u64;
        match length {
            0 => break,
            LONGEST_LINE => return Err(LogError::TooLong(number, LONGEST_LINE)),
            _ if !line.ends_with(b"\n") => end = End::NoNewline,
            _ => {}
        }
        // After a power cut, a file may have its new length but not yet its new content.
        let written = line
            .iter()
            .rposition(|&byte| byte != 0)
            .map_or(0, |i| i + 1);
        let text = &line[..written];
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let text = text.trim_ascii();
        if end == End::NoNewline && is_torn(text) {
            return Ok(End::Torn { start });
        }
        if !text.is_empty() {
            take(parse(text, number)?, number)?;
        }
        if written < line.len() {
            start += written as u64;
            return Ok(End::Torn { start });
        }
        start += length;
    }
    Ok(end)
}

fn parse(text: &[u8], number: usize) -> Result<Line, LogError> {
    #[derive(Deserialize)]
    struct Heading {
        version: u32,
        withdrawn: Option<IgnoredAny>,
    }

    let malformed = |error: serde_json::Error| {
        let cause = error.to_string().replace("at line 1 column", "at column");
        LogError::Malformed(number, cause)
    };
    // Nearly every line is a game of this version, and is then parsed only once.
    let entry = match serde_json::from_slice::<Box<Entry>>(text) {
        Ok(entry) if entry.version <= VERSION => entry,
        other => match serde_json::from_slice(text).map_err(malformed)? {
            Heading { version, .. } if version > VERSION => {
                return Err(LogError::TooNew(number, version, VERSION));
            }
            Heading { withdrawn, .. } if withdrawn.is_some() => {
                return Ok(Line::Notice(
                    serde_json::from_slice(text).map_err(malformed)?,
                ));
            }
            Heading { .. } => other.map_err(malformed)?,
        },
    };
    entry
        .check()
        .map_err(|cause| LogError::Malformed(number, cause.to_owned()))?;
    Ok(Line::Game(entry))
}

fn is_torn(text: &[u8]) -> bool {
    let opens_as_ours = text.iter().zip(OPENING).all(|(a, b)| a == b);
    let parsed = serde_json::from_slice::<serde_json::Value>(text);
    opens_as_ours && parsed.is_err_and(|error| error.is_eof())
}
