//! The board as one player sees it.

use filler_rules::{Board, Seat};
use grid_core::{Bitboard, Grid, Piece, Point, Size};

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

    /// The anchor of each of my legal moves.
    pub fn moves(&self, piece: &Piece) -> Vec<Point> {
        self.free
            .fits_overlapping_once(piece, self.mine)
            .points()
            .collect()
    }
}

/// Which free cells each player could ever take. Stars may be joined by corners only, so nothing
/// less than a wall joined by sides keeps a player out.
pub(crate) struct Reach {
    pub mine: Grid,
    pub theirs: Grid,
}

impl Reach {
    pub fn new(position: Position) -> Self {
        let reach = |held: &Grid| {
            (held.grown_with_corners() & position.free).flood_with_corners(position.free)
        };
        Self {
            mine: reach(position.mine),
            theirs: reach(position.theirs),
        }
    }

    /// The cells that either player could take.
    pub fn contested(&self) -> Grid {
        &self.mine & &self.theirs
    }
}
