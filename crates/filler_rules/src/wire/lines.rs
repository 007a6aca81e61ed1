//! Numbered lines of bounded length.

use std::io::{BufRead, ErrorKind};

use super::Problem;

/// Far more than a row of the largest board, or a player's command, can take.
pub(super) const MAX_LINE_BYTES: usize = 256 * 1024;

#[derive(Debug)]
pub(super) struct Lines<R> {
    input: R,
    line: Vec<u8>,
    number: usize,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            line: Vec::new(),
            number: 0,
        }
    }

    /// Moves to the next line, and says whether there is one. It never reads past that line's end.
    pub fn advance(&mut self) -> Result<bool, Problem> {
        self.line.clear();
        self.number += 1;
        while !self.is_complete() {
            let buffered = match self.input.fill_buf() {
                Ok([]) => break,
                Ok(buffered) => buffered,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(Problem::Io(error)),
            };
            let length = memchr::memchr(b'\n', buffered).map_or(buffered.len(), |end| end + 1);
            if self.line.len() + length > MAX_LINE_BYTES {
                return Err(Problem::LongLine);
            }
            self.line.extend_from_slice(&buffered[..length]);
            self.input.consume(length);
        }
        Ok(!self.line.is_empty())
    }

    /// Moves to the next line, which has to be there.
    pub fn demand(&mut self) -> Result<&[u8], Problem> {
        if self.advance()? {
            Ok(self.text())
        } else {
            Err(Problem::CutShort)
        }
    }

    /// The present line, without its line end.
    pub fn text(&self) -> &[u8] {
        let text = self.line.strip_suffix(b"\n").unwrap_or(&self.line);
        text.strip_suffix(b"\r").unwrap_or(text)
    }

    /// The present line, with its line end.
    pub fn raw(&self) -> &[u8] {
        &self.line
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether the present line has its line end.
    pub fn is_complete(&self) -> bool {
        self.line.ends_with(b"\n")
    }
}
