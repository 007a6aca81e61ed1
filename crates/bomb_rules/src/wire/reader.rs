//! Finds the server's messages in a stream of bytes.

use super::{Message, parse};

/// No message is longer: this holds a largest map with a bomb on every cell.
pub const MAX_MESSAGE_BYTES: usize = 4 << 20;

/// Why the server's bytes cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WireError {
    /// A message has no end within [`MAX_MESSAGE_BYTES`].
    #[error("a message is longer than {} MiB", MAX_MESSAGE_BYTES >> 20)]
    TooLong,
    /// A line of text is not what belongs there.
    #[error("expected {expected}, found {found:?}")]
    Unexpected {
        /// What belongs there.
        expected: &'static str,
        /// The start of the line.
        found: String,
    },
    /// A line of JSON is malformed, or is no known message.
    #[error("bad JSON: {0}")]
    Json(String),
    /// A state is well spelt, but no round could give it.
    #[error("impossible state: {0}")]
    Impossible(&'static str),
}

/// Takes bytes, split or joined in any way, and gives whole messages in either format.
///
/// ```
/// use bomb_rules::wire::{Message, MessageReader};
///
/// let mut reader = MessageReader::default();
/// reader.push(b"DEAD\nENDOF");
/// assert_eq!(reader.next_message(), Ok(Some(Message::Dead)));
/// assert_eq!(reader.next_message(), Ok(None));
/// reader.push(b"ROUND\n");
/// assert_eq!(reader.next_message(), Ok(Some(Message::RoundEnd)));
/// ```
#[derive(Debug, Default)]
pub struct MessageReader {
    buffer: Vec<u8>,
    /// Where the unfinished message starts.
    message_start: usize,
    /// Where its unfinished line starts.
    line_start: usize,
    /// How far that line has been searched for its end, so that a drip of bytes takes linear time.
    searched: usize,
}

impl MessageReader {
    /// Adds bytes. Memory stays bounded if every message is taken before the next call.
    pub fn push(&mut self, bytes: &[u8]) {
        let taken = std::mem::take(&mut self.message_start);
        self.buffer.drain(..taken);
        self.line_start -= taken;
        self.searched -= taken;
        self.buffer.extend_from_slice(bytes);
    }

    /// The next whole message, if one has arrived.
    pub fn next_message(&mut self) -> Result<Option<Message>, WireError> {
        while let Some(offset) = memchr::memchr(b'\n', &self.buffer[self.searched..]) {
            let end = self.searched + offset + 1;
            let line = self.buffer[self.line_start..end].trim_ascii();
            let is_first = self.line_start == self.message_start;
            (self.line_start, self.searched) = (end, end);
            let ends_message = if is_first {
                line != b"PLAYERS"
            } else {
                line == b"ENDMAP"
            };
            if ends_message {
                let start = std::mem::replace(&mut self.message_start, end);
                let message = within_limit(&self.buffer[start..end])?.trim_ascii();
                if !message.is_empty() {
                    return parse::message(message).map(Some);
                }
            }
        }
        self.searched = self.buffer.len();
        within_limit(&self.buffer[self.message_start..]).map(|_| None)
    }
}

fn within_limit(message: &[u8]) -> Result<&[u8], WireError> {
    if message.len() > MAX_MESSAGE_BYTES {
        return Err(WireError::TooLong);
    }
    Ok(message)
}
