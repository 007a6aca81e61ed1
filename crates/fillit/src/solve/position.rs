//! What is left of a puzzle part-way through.

use grid_core::{Bitboard, PackedGrid};

use super::piece_set::PieceSet;
use super::stock::Shape;
use crate::CELLS;

/// The pieces that are left, and the cells that they may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position<const W: usize> {
    pub free: PackedGrid<W>,
    pub left: PieceSet,
}

impl<const W: usize> Position<W> {
    /// How many free cells will stay empty, or `None` if there are too few for the pieces.
    #[inline(always)]
    pub fn holes(self) -> Option<usize> {
        self.free.count().checked_sub(CELLS * self.left.count())
    }

    /// The position once a piece of `shape` lies at `anchor`.
    #[inline(always)]
    pub fn after(self, shape: &Shape<W>, anchor: usize) -> Self {
        Self {
            free: self.free - shape.stencil.placed_at(anchor),
            left: self.left.without_one_of(shape.pieces),
        }
    }

    /// The position once `cell` is left empty for good.
    #[inline(always)]
    pub fn with_hole(self, cell: usize) -> Self {
        Self {
            free: self.free - PackedGrid::only(cell),
            ..self
        }
    }
}
