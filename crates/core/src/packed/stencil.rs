//! A piece prepared for a packed board.

use std::array;

use super::{PackedGrid, WORD_BITS};
use crate::Piece;

/// A [`Piece`] of `CELLS` cells prepared for a [`PackedGrid`]. The board's edges are worked out
/// once, so that each cell of the piece then costs one shift.
///
/// ```
/// use grid_core::{Bitboard, PackedGrid, Piece, Stencil};
///
/// let hook = Piece::from_picture(".X
///                                 XX");
/// let free = PackedGrid::<2>::from_picture("XX.X
///                                           XXXX");
/// let stencil = Stencil::<2, 3>::new(&hook).unwrap();
/// assert_eq!(stencil.fits(free), free.fits(&hook));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Stencil<const WORDS: usize, const CELLS: usize> {
    /// How far each cell's index is past the anchor's.
    steps: [u8; CELLS],
    /// A bit for each of the steps.
    pattern: u64,
    /// The anchors from which no cell runs over an edge.
    on_board: PackedGrid<WORDS>,
}

impl<const WORDS: usize, const CELLS: usize> Stencil<WORDS, CELLS> {
    /// `None` unless the piece has `CELLS` cells, whose indices all lie within 64 of each other.
    pub fn new(piece: &Piece) -> Option<Self> {
        if piece.cells().len() != CELLS {
            return None;
        }
        let mut stencil = Self {
            steps: [0; CELLS],
            pattern: 0,
            on_board: PackedGrid::FULL,
        };
        for (step, offset) in stencil.steps.iter_mut().zip(piece.offsets()) {
            *step =
                u8::try_from(offset.row * PackedGrid::<WORDS>::SIDE as i32 + offset.col).ok()?;
            stencil.pattern |= 1u64.checked_shl(u32::from(*step))?;
            stencil.on_board &= PackedGrid::surviving(offset);
        }
        Some(stencil)
    }

    /// Every cell where the anchor can lie with the whole piece inside `free`.
    #[inline(always)]
    pub fn fits(&self, free: PackedGrid<WORDS>) -> PackedGrid<WORDS> {
        let mut anchors = free & self.on_board;
        for &step in &self.steps[1..] {
            anchors &= free.earlier(step.into());
        }
        anchors
    }

    /// For each cell of the piece, where it lies when the anchor is on some cell of `anchors`.
    /// The piece must fit the board at all of them.
    ///
    /// ```
    /// # use grid_core::{PackedGrid, Piece, Stencil};
    /// let board = PackedGrid::<1>::from_picture;
    /// let domino = Stencil::new(&Piece::from_picture("XX")).unwrap();
    /// assert_eq!(domino.layers(board("X..X.")), [board("X..X."), board(".X..X")]);
    /// ```
    #[inline(always)]
    pub fn layers(&self, anchors: PackedGrid<WORDS>) -> [PackedGrid<WORDS>; CELLS] {
        array::from_fn(|cell| match cell {
            0 => anchors,
            _ => anchors.later(self.steps[cell].into()),
        })
    }

    /// Every anchor on the board from which the piece covers some cell of `cells`.
    ///
    /// ```
    /// # use grid_core::{PackedGrid, Piece, Stencil};
    /// let board = PackedGrid::<1>::from_picture;
    /// let bar = Stencil::<1, 3>::new(&Piece::from_picture("XXX")).unwrap();
    /// assert_eq!(bar.covering(board("...X.")), board(".XXX."));
    /// ```
    #[inline(always)]
    pub fn covering(&self, cells: PackedGrid<WORDS>) -> PackedGrid<WORDS> {
        let mut anchors = cells;
        for &step in &self.steps[1..] {
            anchors |= cells.earlier(step.into());
        }
        anchors & self.on_board
    }

    /// The piece's cells with its anchor at `index`, where it must fit the board.
    ///
    /// ```
    /// # use grid_core::{PackedGrid, Piece, Stencil};
    /// let hook = Stencil::<1, 3>::new(&Piece::from_picture(".X
    ///                                                       XX")).unwrap();
    /// assert_eq!(hook.placed_at(2), PackedGrid::from_picture("..X
    ///                                                         .XX"));
    /// ```
    #[inline(always)]
    pub fn placed_at(&self, index: usize) -> PackedGrid<WORDS> {
        let bits = u128::from(self.pattern) << (index % WORD_BITS);
        PackedGrid(array::from_fn(|word| {
            match word.wrapping_sub(index / WORD_BITS) {
                0 => bits as u64,
                1 => (bits >> WORD_BITS) as u64,
                _ => 0,
            }
        }))
    }
}
