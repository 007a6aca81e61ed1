//! What a transcript is read into.

use grid_core::{Piece, Point};

use crate::wire::{Crash, Fault};
use crate::{IllegalMove, Seat};

/// Something that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A player was dealt a piece.
    Turn(Seat, Piece, Outcome),
    /// A player went out between its turns, as when the Ruby referee cannot write to it.
    HungUp(Seat),
    /// A player that is out has died of a signal.
    Crashed(Seat, Crash),
    /// The referee ended the game.
    End,
}

/// What came of a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The piece went to this corner, and covers these cells.
    Placed(Point, Vec<Point>),
    /// The move to this corner was illegal.
    Refused(Point, IllegalMove),
    /// There was no move.
    Fault(Fault),
    /// The transcript stops before it says.
    Unknown,
}
