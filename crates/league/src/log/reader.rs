//! Reading a log, which a crash may have cut short.

use std::io::{BufRead, BufReader, Read};

use formats::{Line as _, LineError};

use super::{Line, LogError, Notice};
use crate::Entry;

/// How every line starts. A last line that starts otherwise is not ours to drop.
const OPENING: &[u8] = br#"{"version":"#;
const LONGEST_LINE: u64 = 64 << 20;

pub(super) struct Reader<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    /// Where the next line starts.
    start: u64,
    /// The latest line's number.
    pub number: usize,
    /// When its run began. Within one log the order of the lines holds, whatever the clock did.
    pub date: u64,
    /// Where the remains begin of a write that was cut short.
    pub torn_at: Option<u64>,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(1 << 16, input),
            line: Vec::new(),
            start: 0,
            number: 0,
            date: 0,
            torn_at: None,
        }
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, LogError> {
        while self.torn_at.is_none() {
            self.line.clear();
            self.number += 1;
            let length = match (&mut self.input)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut self.line)? as u64
            {
                0 => break,
                LONGEST_LINE => return Err(LogError::TooLong(self.number, LONGEST_LINE)),
                length => length,
            };
            // After a power cut, a file may have its new length but not yet its new content.
            let written = self
                .line
                .iter()
                .rposition(|&byte| byte != 0)
                .map_or(0, |last| last + 1);
            self.torn_at = (written < self.line.len()).then_some(self.start + written as u64);
            let text = &self.line[..written];
            let text = text
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(text)
                .trim_ascii();
            let may_be_torn =
                !self.line.ends_with(b"\n") && text.iter().zip(OPENING).all(|(a, b)| a == b);
            let start = self.start;
            self.start += length;
            match parse(text) {
                _ if text.is_empty() => {}
                Err(LineError::CutShort) if may_be_torn => self.torn_at = Some(start),
                Err(error) => return Err(LogError::Line(self.number, error)),
                Ok(line) => {
                    self.date = line
                        .plan()
                        .map_or(self.date, |plan| plan.started.max(self.date));
                    return Ok(Some(line));
                }
            }
        }
        Ok(None)
    }
}

fn parse(text: &[u8]) -> Result<Line, LineError> {
    // Nearly every line is a game, and is then parsed only once.
    match Entry::parse(text) {
        Err(error @ LineError::Malformed(..)) => serde_json::from_slice::<Box<Notice>>(text)
            .map(Line::Notice)
            .or_else(|_| serde_json::from_slice(text).map(Line::Programme))
            .or(Err(error)),
        entry => entry.map(|entry| Line::Game(Box::new(entry))),
    }
}
