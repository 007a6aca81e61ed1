//! The board as one player sees it.

use filler_rules::{Board, Seat};
use grid_core::{Bitboard, Grid, Size};

/// The free cells and both players' cells.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub free: &'a Grid,
    pub mine: &'a Grid,
    pub theirs: &'a Grid,
}

impl<'a> Position<'a> {
    pub fn new(board: &'a Board, seat: Seat) -> Self {
        Self {
            free: board.free(),
            mine: board.cells(seat),
            theirs: board.cells(seat.other()),
        }
    }

    pub fn size(&self) -> Size {
        self.free.size()
    }

    /// The free cells that I could ever take.
    pub fn reach(&self) -> Grid {
        self.mine.flood_with_corners(self.free) & self.free
    }

    /// The free cells that I can count on: those that the enemy cannot reach, and those that I reach
    /// without slipping through a diagonal gap.
    pub fn room(&self) -> Grid {
        let alone = self.reach() - self.theirs.flood_with_corners(self.free);
        (self.mine.flood(self.free) & self.free) | alone
    }
}
