//! The directions of a sweep.

use grid_core::Point;

/// One of the eight ways to turn or mirror a square. A sweep always reads its board row by row, so
/// this decides the corner where it starts and the edge that it follows.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    mirrors_rows: bool,
    mirrors_cols: bool,
    transposes: bool,
}

impl Symmetry {
    /// Neighbours in the list sweep toward different edges.
    pub const ALL: [Self; 8] = [
        Self::new(false, false, false),
        Self::new(true, true, false),
        Self::new(false, false, true),
        Self::new(true, true, true),
        Self::new(false, true, false),
        Self::new(true, false, false),
        Self::new(false, true, true),
        Self::new(true, false, true),
    ];

    const fn new(mirrors_rows: bool, mirrors_cols: bool, transposes: bool) -> Self {
        Self {
            mirrors_rows,
            mirrors_cols,
            transposes,
        }
    }

    /// Where `cell` goes, in a square whose last row and column are `last`.
    pub(super) fn apply(self, cell: Point, last: i32) -> Point {
        let row = if self.mirrors_rows {
            last - cell.row
        } else {
            cell.row
        };
        let col = if self.mirrors_cols {
            last - cell.col
        } else {
            cell.col
        };
        if self.transposes {
            Point::new(col, row)
        } else {
            Point::new(row, col)
        }
    }
}
