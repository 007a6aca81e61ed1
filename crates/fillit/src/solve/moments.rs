//! An invariant that refutes most exact fits at once, and nearly locates a single hole.

use grid_core::{Bitboard, PackedGrid, Piece, Point};

use super::piece_set::PieceSet;

/// The sums of the rows and of the columns of a set of cells, modulo 4.
#[derive(Clone, Debug)]
pub(super) struct Moments<const W: usize>([Axis<W>; 2]);

impl<const W: usize> Moments<W> {
    pub fn new(pieces: &[&Piece]) -> Self {
        Self([
            Axis::new(pieces, |cell| cell.row),
            Axis::new(pieces, |cell| cell.col),
        ])
    }

    /// Whether the holes can make up the difference between the moments of the free cells and
    /// those of the pieces. Two holes or more nearly always can.
    ///
    /// Sound because moving a piece one step changes a sum by 4: modulo 4, a piece has the same
    /// moments wherever it lies.
    #[inline(always)]
    pub fn can_match(&self, free: PackedGrid<W>, left: PieceSet, holes: usize) -> bool {
        let [rows, cols] = &self.0;
        match holes {
            0 => rows.excess(free, left) == 0 && cols.excess(free, left) == 0,
            1 => {
                let places =
                    rows.cells_at(rows.excess(free, left)) & cols.cells_at(cols.excess(free, left));
                places.intersects(&free)
            }
            _ => true,
        }
    }

    /// The moments that the holes must have together: that of the rows, then of the columns.
    pub fn of_holes(&self, free: PackedGrid<W>, left: PieceSet) -> [usize; 2] {
        self.0.each_ref().map(|axis| axis.excess(free, left))
    }
}

/// One coordinate modulo 4, as the cells and the pieces that have its low bit and its high bit.
#[derive(Clone, Debug)]
struct Axis<const W: usize> {
    cells: [PackedGrid<W>; 2],
    pieces: [PieceSet; 2],
}

impl<const W: usize> Axis<W> {
    fn new(pieces: &[&Piece], coordinate: impl Fn(Point) -> i32) -> Self {
        let moment = |piece: &Piece| {
            piece
                .cells()
                .iter()
                .map(|&cell| coordinate(cell))
                .sum::<i32>()
        };
        Self {
            cells: [1, 2].map(|bit| PackedGrid::from_fn(|cell| coordinate(cell) & bit != 0)),
            pieces: [1, 2].map(|bit| PieceSet::matching(pieces, |piece| moment(piece) & bit != 0)),
        }
    }

    /// The moment of the free cells less that of the pieces, modulo 4.
    #[inline(always)]
    fn excess(&self, free: PackedGrid<W>, left: PieceSet) -> usize {
        let of_cells = (free & self.cells[0]).count() + 2 * (free & self.cells[1]).count();
        let of_pieces = (left & self.pieces[0]).count() + 2 * (left & self.pieces[1]).count();
        of_cells.wrapping_sub(of_pieces) % 4
    }

    /// The cells whose coordinate is `residue` modulo 4.
    #[inline(always)]
    fn cells_at(&self, residue: usize) -> PackedGrid<W> {
        let agreeing = |bit: usize| match residue >> bit & 1 {
            1 => self.cells[bit],
            _ => PackedGrid::FULL - self.cells[bit],
        };
        agreeing(0) & agreeing(1)
    }
}
