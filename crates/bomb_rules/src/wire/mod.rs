//! The bytes between the server and its clients, in both directions.
//!
//! A server writes with [`StateWriter`] and [`Format`], and reads a client's line as a [`Request`].
//! A client reads with [`MessageReader`], and writes a [`Request`].

mod parse;
mod reader;
mod request;
mod writer;

use grid_core::Point;

pub use reader::{MAX_MESSAGE_BYTES, MessageReader, WireError};
pub use request::{MAX_NAME_CHARS, Request};
pub use writer::StateWriter;

use crate::{Bomb, Field, PlayerId, Round};

/// The port that the original server listens on.
pub const DEFAULT_PORT: u16 = 54321;

/// The two spellings of the server's messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Lines of plain text, which every client starts with.
    #[default]
    Text,
    /// One JSON object a line.
    Json,
}

impl Format {
    /// The message for a player who has been hit.
    pub const fn dead(self) -> &'static [u8] {
        match self {
            Self::Text => b"DEAD\n",
            Self::Json => b"{ \"type\": \"dead\" }\n",
        }
    }

    /// The message for everyone when the round is over.
    pub const fn round_end(self) -> &'static [u8] {
        match self {
            Self::Text => b"ENDOFROUND\n",
            Self::Json => b"{ \"type\": \"round end\" }\n",
        }
    }
}

/// A message from the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// A tick's state, which asks for a command.
    State(Box<State>),
    /// The player has been hit.
    Dead,
    /// The round is over.
    RoundEnd,
}

/// What one player is told in a tick, just before the fuses burn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// Where it stands.
    pub position: Point,
    /// The id and position of each other living player.
    pub others: Vec<(PlayerId, Point)>,
    /// The field. Its bombs have no owners, and their fuses count as in the text format.
    pub field: Field,
}

impl State {
    /// The state that `player` would be sent now, without the trip through bytes.
    pub fn of(round: &Round, player: PlayerId) -> Self {
        let known = round.field();
        let mut field = Field::new(known.floor().clone(), known.stones().clone());
        for &bomb in known.bombs() {
            field.lay(Bomb {
                owner: None,
                ..bomb
            });
        }
        Self {
            position: round.players()[player].position,
            others: round.living().filter(|&(id, _)| id != player).collect(),
            field,
        }
    }
}
