//! A move that was played, beside the one that was better.

use grid_core::{Bitboard, Grid, Piece, Point};

use crate::hard::Review;
use crate::position::Position;

/// Two moves from one position.
pub(super) struct Choice<'a> {
    pub position: Position<'a>,
    pub played: Placement,
    pub best: Placement,
    /// Whether the best move fights for ground, and is not just packing.
    pub is_fight: bool,
}

/// A piece on the board.
pub(super) struct Placement {
    /// The free cells that it takes.
    pub cells: Grid,
    mine: Grid,
    free: Grid,
}

impl<'a> Choice<'a> {
    pub fn new(position: Position<'a>, piece: &Piece, played: Point, review: &Review) -> Self {
        let [played, best] = [played, review.best].map(|anchor| {
            let stars = piece.placed_at(anchor).map(|star| position.cell(star));
            let cells = position.free.cleared().with(stars) & position.free;
            Placement {
                mine: position.mine | &cells,
                free: position.free - &cells,
                cells,
            }
        });
        Self {
            position,
            played,
            best,
            is_fight: review.is_fight,
        }
    }
}

impl Placement {
    /// The position that it leads to from `before`.
    pub fn after<'a>(&'a self, before: Position<'a>) -> Position<'a> {
        Position {
            free: &self.free,
            mine: &self.mine,
            ..before
        }
    }

    /// The cells that I then have, or reach first.
    pub fn ground(&self, before: Position) -> Grid {
        self.after(before).ground() | &self.mine
    }
}
