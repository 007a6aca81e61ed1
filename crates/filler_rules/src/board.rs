//! Who holds which cell, and where a piece may go.

use grid_core::{Bitboard, Grid, Piece, Point, Size};

use crate::Seat;

/// What becomes of a star above or left of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// It comes in from the opposite edge, as under the original referee.
    Wrap,
    /// It makes the move illegal, as in the written rules.
    Strict,
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// A star is not on the board.
    #[error("the piece lies off the board")]
    OffBoard,
    /// A star is on a cell of the opponent.
    #[error("the piece covers the opponent at row {}, column {}", .0.row, .0.col)]
    OnOpponent(Point),
    /// A star is on an obstacle.
    #[error("the piece covers an obstacle at row {}, column {}", .0.row, .0.col)]
    OnObstacle(Point),
    /// The stars cover none of the player's cells, or several.
    #[error("the piece covers {0} of the player's own cells, and must cover exactly 1")]
    Overlap(usize),
}

/// A position. A cell that is neither free nor held is an obstacle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) free: Grid,
    pub(crate) held: [Grid; 2],
}

impl Board {
    /// A board of nothing but obstacles, to be filled in row by row.
    pub(crate) fn blocked(size: Size) -> Self {
        Self {
            free: Grid::empty(size),
            held: [Grid::empty(size), Grid::empty(size)],
        }
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.free.size()
    }

    /// The cells that are still to be had.
    pub fn free(&self) -> &Grid {
        &self.free
    }

    /// The cells that `seat` holds.
    pub fn cells(&self, seat: Seat) -> &Grid {
        &self.held[seat.index()]
    }

    /// Says whether `seat` may put the top-left corner of the piece's box at `corner`.
    pub fn check(
        &self,
        seat: Seat,
        piece: &Piece,
        corner: Point,
        edges: Edges,
    ) -> Result<(), IllegalMove> {
        let size = self.size();
        // Wrapping reaches back one board's length, and the box's top must be within that.
        if corner.row < -(size.rows as i32) {
            return Err(IllegalMove::OffBoard);
        }
        let mut overlap = 0;
        for star in stars(piece, corner) {
            let cell = if edges == Edges::Wrap {
                wrapped(star, size)
            } else {
                star
            };
            if self.cells(seat).contains(cell) {
                overlap += 1;
            } else if !self.free.contains(cell) {
                return Err(self.what_blocks(seat, cell));
            }
        }
        if overlap == 1 {
            Ok(())
        } else {
            Err(IllegalMove::Overlap(overlap))
        }
    }

    /// Makes a move if [`check`](Self::check) allows it.
    pub fn place(
        &mut self,
        seat: Seat,
        piece: &Piece,
        corner: Point,
        edges: Edges,
    ) -> Result<(), IllegalMove> {
        self.check(seat, piece, corner, edges)?;
        let size = self.size();
        for cell in stars(piece, corner).map(|star| wrapped(star, size)) {
            self.free.remove(cell);
            self.held[seat.index()].insert(cell);
        }
        Ok(())
    }

    /// The corner of every move that is legal without wrapping, in reading order.
    pub fn legal_moves(&self, seat: Seat, piece: &Piece) -> Vec<Point> {
        let anchors = self.legal_anchors(seat, piece);
        anchors
            .points()
            .map(|anchor| anchor - piece.anchor())
            .collect()
    }

    /// The same moves as a set, each located by the piece's [anchor](Piece::anchor).
    pub fn legal_anchors(&self, seat: Seat, piece: &Piece) -> Grid {
        self.free.fits_overlapping_once(piece, self.cells(seat))
    }

    fn what_blocks(&self, seat: Seat, cell: Point) -> IllegalMove {
        if !self.size().contains(cell) {
            IllegalMove::OffBoard
        } else if self.cells(seat.other()).contains(cell) {
            IllegalMove::OnOpponent(cell)
        } else {
            IllegalMove::OnObstacle(cell)
        }
    }
}

/// Where the stars fall before any wrapping. A reply can name any corner, so the sums saturate.
pub(crate) fn stars(piece: &Piece, corner: Point) -> impl Iterator<Item = Point> {
    piece.cells().iter().map(move |star| {
        Point::new(
            corner.row.saturating_add(star.row),
            corner.col.saturating_add(star.col),
        )
    })
}

/// The cell that a star stands for when negative coordinates count back from the far edge.
pub(crate) fn wrapped(star: Point, size: Size) -> Point {
    let wrap = |index: i32, length: usize| {
        if index < 0 {
            index + length as i32
        } else {
            index
        }
    };
    Point::new(wrap(star.row, size.rows), wrap(star.col, size.cols))
}
