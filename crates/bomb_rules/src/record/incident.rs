//! Trouble between a player and the server, which is no part of the game's rules.

use serde::{Deserialize, Serialize};

/// A player's fault. It rides on the first line written after it was known, under `incidents`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Incident {
    /// The player, as in [`Entrant::seat`](super::Entrant::seat) at that turn.
    pub seat: usize,
    /// The tick, counted through the whole record, of the last state that it had been sent.
    pub turn: u64,
    /// What sort of fault it was.
    pub kind: IncidentKind,
    /// The words that follow the player's name, such as `did not answer within 250 ms`.
    pub cause: String,
}

/// What a player did wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IncidentKind {
    /// It had not answered a state by the deadline.
    Late,
    /// It sent a line that means nothing.
    UnknownCommand,
    /// It hung up, or was dropped.
    Left,
    /// A kind that a later release added.
    #[serde(other)]
    Other,
}

impl Incident {
    /// An incident whose `cause` is made [inert](plain_text::inert).
    pub fn new(seat: usize, turn: u64, kind: IncidentKind, cause: &str) -> Self {
        Self {
            seat,
            turn,
            kind,
            cause: plain_text::inert(cause),
        }
    }
}
