//! The order in which a sweep crosses the board.

use grid_core::{Bitboard, Direction, PackedGrid};

/// The board's rows or columns, in the order of a sweep.
pub(super) struct Scan<const W: usize>(Vec<PackedGrid<W>>);

impl<const W: usize> Scan<W> {
    pub fn new(toward: Direction) -> Self {
        let mut ahead = PackedGrid::FULL;
        let peel = |_| {
            let line = ahead - ahead.stepped(toward);
            ahead -= line;
            line
        };
        Self((0..PackedGrid::<W>::SIDE).map(peel).collect())
    }

    /// The index of the first of `cells`, of which there must be one.
    #[inline(always)]
    pub fn first(&self, cells: PackedGrid<W>) -> u8 {
        let line = self.0.iter().find(|line| line.intersects(&cells));
        line.and_then(|&line| (line & cells).first())
            .expect("there is a cell") as u8
    }
}
