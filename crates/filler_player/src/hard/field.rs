//! A position as the contest sees it: only the cells that both players can reach matter.

use grid_core::{Bitboard, Grid, Piece, Point, Size, Step};

/// A position from the side of the player who is moving, or has just moved.
#[derive(Clone)]
pub(super) struct Field<B> {
    pub free: B,
    pub mine: B,
    pub theirs: B,
    /// The free cells that both players can still reach.
    pub open: B,
    /// My lead in cells that are no longer at stake: those that only one of us can reach, and the
    /// open ones that either has taken.
    pub bank: i32,
}

impl<B: Bitboard> Field<B> {
    #[inline(always)]
    pub fn new(free: B, mine: B, theirs: B) -> Self {
        let mut field = Self {
            open: free.clone(),
            free,
            mine,
            theirs,
            bank: 0,
        };
        field.settle();
        field
    }

    /// The same position from the other side.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self {
            mine: self.theirs,
            theirs: self.mine,
            bank: -self.bank,
            ..self
        }
    }

    /// The same position on plain boards of `size`, for code that is not worth compiling for each kind.
    pub fn on_grids(&self, size: Size) -> Field<Grid> {
        let grid = |cells: &B| Grid::empty(size).with(cells.points());
        Field {
            free: grid(&self.free),
            mine: grid(&self.mine),
            theirs: grid(&self.theirs),
            open: grid(&self.open),
            bank: self.bank,
        }
    }

    /// The anchors of my legal moves that take an open cell.
    #[inline(always)]
    pub fn moves(&self, piece: &Piece) -> B {
        let mut touching = self.open.clone();
        for offset in piece.offsets().skip(1) {
            touching |= self.open.shifted(-offset);
        }
        self.free.fits_overlapping_once(piece, &self.mine) & touching
    }

    /// The position after my move at `anchor`.
    #[inline(always)]
    pub fn after(&self, piece: &Piece, anchor: Point) -> Self {
        let mut next = self.clone();
        let cells = self.free.cleared().with(piece.placed_at(anchor));
        next.bank += (cells.clone() & &self.open).count() as i32;
        next.free -= &cells;
        next.open -= &cells;
        next.mine |= cells;
        next.settle();
        next
    }

    /// Moves the open cells that only one player can reach into the bank. Stars may be joined by
    /// corners only, so nothing less than a wall joined by sides keeps a player out.
    #[inline(always)]
    fn settle(&mut self) {
        let (mut mine, mut theirs) = (self.mine.clone(), self.theirs.clone());
        loop {
            // The two floods take turns, since the processor can overlap them.
            let my_next = mine.spread(Step::SidesAndCorners, &self.open);
            let their_next = theirs.spread(Step::SidesAndCorners, &self.open);
            if my_next == mine && their_next == theirs {
                break;
            }
            (mine, theirs) = (my_next, their_next);
        }
        mine &= &self.open;
        theirs &= &self.open;
        self.bank += mine.count() as i32 - theirs.count() as i32;
        self.open = mine & theirs;
    }
}
