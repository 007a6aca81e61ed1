//! The pieces to pack, grouped by shape.

use grid_core::{PackedGrid, Piece, Stencil};

use super::moments::Moments;
use super::piece_set::PieceSet;
use crate::CELLS;

/// A shape, by its number in the stock, and the index of the cell that its anchor lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Placement {
    pub shape: u8,
    pub anchor: u8,
}

/// The pieces that look alike, and so can swap places.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape<const W: usize> {
    pub number: u8,
    pub stencil: Stencil<W, CELLS>,
    pub pieces: PieceSet,
    allowed: PackedGrid<W>,
}

impl<const W: usize> Shape<W> {
    /// The allowed anchors at which the shape lies within `free`.
    #[inline(always)]
    pub fn fits(&self, free: PackedGrid<W>) -> PackedGrid<W> {
        self.stencil.fits(free) & self.allowed
    }

    /// The allowed anchors at which the shape lies within `free` and covers `cell`.
    #[inline(always)]
    pub fn fits_over(&self, free: PackedGrid<W>, cell: usize) -> PackedGrid<W> {
        self.fits(free) & self.stencil.covering(PackedGrid::only(cell))
    }

    #[inline(always)]
    pub fn count_in(&self, left: PieceSet) -> usize {
        (self.pieces & left).count()
    }

    pub fn at(&self, anchor: usize) -> Placement {
        Placement {
            shape: self.number,
            anchor: anchor as u8,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stock<const W: usize> {
    shapes: Vec<Shape<W>>,
    /// The number of each piece's shape, in file order.
    numbers: Vec<u8>,
    pub moments: Moments<W>,
    /// The pieces that cover more of one colour of a chessboard than of the other.
    pub tees: PieceSet,
}

impl<const W: usize> Stock<W> {
    pub fn new(pieces: &[Piece]) -> Self {
        // A sweep needs the pieces of a shape to be neighbours in a `PieceSet`.
        let mut sorted = Vec::from_iter(pieces);
        sorted.sort_by_key(|piece| piece.cells());
        let mut distinct = sorted.clone();
        distinct.dedup();
        let shapes = (0..).zip(&distinct).map(|(number, &piece)| Shape {
            number,
            stencil: Stencil::new(piece).expect("a tetrimino spans less than a word"),
            pieces: PieceSet::matching(&sorted, |other| other == piece),
            allowed: PackedGrid::FULL,
        });
        let number_of = |piece: &Piece| distinct.partition_point(|it| it.cells() < piece.cells());
        Self {
            shapes: shapes.collect(),
            numbers: pieces.iter().map(|piece| number_of(piece) as u8).collect(),
            moments: Moments::new(&sorted),
            tees: PieceSet::matching(&sorted, |piece| {
                let dark = piece
                    .cells()
                    .iter()
                    .filter(|cell| (cell.row + cell.col) % 2 == 1);
                dark.count() != CELLS / 2
            }),
        }
    }

    pub fn shape(&self, number: u8) -> &Shape<W> {
        &self.shapes[usize::from(number)]
    }

    /// The shape of the piece that has this rank in the file.
    pub fn shape_of(&self, piece: usize) -> &Shape<W> {
        self.shape(self.numbers[piece])
    }

    /// The shapes that have a piece in `left`.
    #[inline(always)]
    pub fn shapes_in(&self, left: PieceSet) -> impl Iterator<Item = &Shape<W>> {
        let shapes = self.shapes.iter();
        shapes.filter(move |shape| shape.pieces.intersects(left))
    }

    /// Records that a piece can lie no earlier than `earliest`. No other piece of its shape can
    /// either, or the two could swap.
    pub fn forbid_before(&mut self, earliest: Placement) {
        self.shapes[usize::from(earliest.shape)].allowed -=
            PackedGrid::before(earliest.anchor.into());
    }
}
