//! A line from a client.

use std::borrow::Cow;
use std::fmt;

use crate::Command;

/// A name is cut to this many characters.
pub const MAX_NAME_CHARS: usize = 10;

/// What one line from a client asks for. `Display` writes the line, without its newline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    /// Replace the pending command. A line that means nothing else is [`Command::Wait`].
    Command(Command),
    /// Go by this name. It is the client's own text, so make it inert before showing it.
    Name(Cow<'a, str>),
    /// Speak JSON from now on.
    Json,
    /// Show this to the spectators. It is the client's own text too.
    Say(Cow<'a, str>),
    /// Change nothing: the line is empty, or gives an empty name.
    Nothing,
}

impl<'a> Request<'a> {
    /// Reads one line, given without its newline. It allocates only for text that is not UTF-8.
    ///
    /// ```
    /// use bomb_rules::{Command, wire::Request};
    ///
    /// assert_eq!(Request::parse(b" BOMB\r"), Request::Command(Command::Bomb));
    /// assert_eq!(Request::parse(b"bomb"), Request::Command(Command::Wait));
    /// assert_eq!(Request::parse(b"NAME Ada Lovelace"), Request::Name("Ada".into()));
    /// ```
    pub fn parse(line: &'a [u8]) -> Self {
        if line.is_empty() {
            Self::Nothing
        } else if let Some(words) = line.strip_prefix(b"NAME ") {
            first_word(words).map_or(Self::Nothing, |word| Self::Name(cut_name(word)))
        } else if line.starts_with(b"JSON") {
            Self::Json
        } else if let Some(text) = line.trim_ascii().strip_prefix(b"SAY ") {
            Self::Say(String::from_utf8_lossy(text))
        } else {
            Self::Command(Command::from_word(line.trim_ascii()).unwrap_or_default())
        }
    }
}

fn first_word(words: &[u8]) -> Option<&[u8]> {
    words
        .split(u8::is_ascii_whitespace)
        .find(|word| !word.is_empty())
}

fn cut_name(word: &[u8]) -> Cow<'_, str> {
    let name = String::from_utf8_lossy(word);
    let end = name
        .char_indices()
        .nth(MAX_NAME_CHARS)
        .map_or(name.len(), |(at, _)| at);
    match name {
        Cow::Borrowed(name) => name[..end].into(),
        Cow::Owned(name) => name[..end].to_owned().into(),
    }
}

impl fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(command) => f.write_str(command.word()),
            Self::Name(name) => write!(f, "NAME {name}"),
            Self::Json => f.write_str("JSON"),
            Self::Say(text) => write!(f, "SAY {text}"),
            Self::Nothing => Ok(()),
        }
    }
}
