//! Why a player went out.

use std::fmt;

use crate::IllegalMove;
use crate::wire::{Crash, Dialect, quoted};

/// How and when a player went out, as far as the transcript tells. `Display` says it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    /// The turn, counted from 1 over both players. For a player that left between turns, the next.
    pub turn: usize,
    /// What put it out.
    pub cause: Cause,
    /// Its last reply, without the newline, if the transcript has it. It can be any bytes.
    pub reply: Option<Vec<u8>>,
    /// The signal that it died of, then or afterwards.
    pub crash: Option<Crash>,
    /// The words of our own referee, if the transcript has its [`Note`].
    pub note: Option<String>,
}

/// What puts a player out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Its piece fitted nowhere, which is how a game normally ends.
    NoRoom,
    /// It made an illegal move while a legal one existed.
    Illegal(IllegalMove),
    /// Its reply was not a move.
    Malformed,
    /// Its reply had no newline.
    Unfinished,
    /// No reply came in time.
    Timeout,
    /// It died, or closed its output.
    HungUp,
    /// It hung up, or its reply was not a move: École 42's referee has one remark for both.
    BadInput,
}

impl Exit {
    /// Whether it was the player's own doing.
    pub fn is_fault(&self) -> bool {
        self.cause != Cause::NoRoom
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reply = quoted(self.reply.as_deref().unwrap_or_default());
        match (&self.note, self.cause) {
            (Some(note), _) => return f.write_str(note),
            (_, Cause::NoRoom) => write!(f, "had no room for its piece"),
            (_, Cause::Illegal(why)) => write!(f, "made the illegal move {reply}: {why}"),
            (_, Cause::Malformed) => write!(f, "sent {reply}, which is not a move"),
            (_, Cause::Unfinished) => write!(f, "sent {reply} with no newline"),
            (_, Cause::Timeout) => write!(f, "timed out"),
            (_, Cause::BadInput) if self.crash.is_none() => {
                write!(f, "hung up, or sent a line that is not a move")
            }
            (_, Cause::HungUp | Cause::BadInput) => write!(f, "hung up"),
        }?;
        match self.crash {
            Some(crash) => write!(f, ", and crashed ({})", crash.text()),
            None => Ok(()),
        }
    }
}

/// The line in which our referees explain a fault, on stderr and in a record.
///
/// ```
/// use filler_rules::wire::{Dialect, transcript::Note};
///
/// let note = Note { dialect: Dialect::Anfield, turn: 4, letter: '$', words: "hung up" };
/// assert_eq!(note.to_string(), "game_engine: turn 4: $ hung up");
/// assert_eq!(Note::parse(note.to_string().as_bytes()), Some(note));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note<'a> {
    /// Which referee speaks.
    pub dialect: Dialect,
    /// The turn, counted from 1 over both players.
    pub turn: usize,
    /// The mark of the player at fault.
    pub letter: char,
    /// What it did.
    pub words: &'a str,
}

impl<'a> Note<'a> {
    /// How the words end of a note that [disqualifies](crate::Driver::disqualify) its player.
    pub const FORFEITS: &'static str = ", and forfeits";

    /// The note on `line`, which has no line end.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let (referee, rest) = str::from_utf8(line).ok()?.split_once(": turn ")?;
        let (turn, rest) = rest.split_once(": ")?;
        let (letter, words) = rest.split_once(' ')?;
        Some(Self {
            dialect: (Dialect::ALL.into_iter()).find(|dialect| dialect.referee() == referee)?,
            turn: turn.parse().ok()?,
            letter: letter.parse().ok()?,
            words,
        })
    }
}

impl fmt::Display for Note<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (referee, turn) = (self.dialect.referee(), self.turn);
        write!(f, "{referee}: turn {turn}: {} {}", self.letter, self.words)
    }
}
