//! A board whose size is known when compiling.

use std::fmt;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::operators::set_operators;
use crate::{Bitboard, Point, Size, picture};

/// An unsigned integer that holds one row, with column 0 in its lowest bit.
pub trait Row:
    Copy
    + Eq
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// The number of columns.
    const COLS: usize;
    /// The row with no cell.
    const EMPTY: Self;
    /// The row with just column 0.
    const FIRST: Self;

    /// The row moved right by `cols`, or left if that is negative.
    fn moved(self, cols: i32) -> Self;
    /// The number of cells.
    fn count(self) -> u32;
    /// Takes out the left-most cell and returns its column.
    fn pop(&mut self) -> Option<i32>;
}

macro_rules! impl_row {
    ($($word:ty),*) => {$(
        impl Row for $word {
            const COLS: usize = <$word>::BITS as usize;
            const EMPTY: Self = 0;
            const FIRST: Self = 1;

            #[inline(always)]
            fn moved(self, cols: i32) -> Self {
                self.unbounded_shl(cols.max(0).unsigned_abs())
                    .unbounded_shr(cols.min(0).unsigned_abs())
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<i32> {
                let row = *self;
                *self &= row.wrapping_sub(1);
                (row != 0).then(|| row.trailing_zeros() as i32)
            }
        }
    )*};
}

impl_row!(u16, u32, u64, u128);

/// A board of `ROWS` rows with one integer for each: it is `Copy`, never allocates, and compiles to
/// vector instructions.
///
/// ```
/// use grid_core::{Bitboard, FixedGrid, Grid};
///
/// let drawn = Grid::from_picture(".X.
///                                 ..X");
/// let board: FixedGrid<u32, 16> = drawn.points().collect();
/// assert_eq!(board.rows()[..2], [0b010, 0b100]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FixedGrid<R, const ROWS: usize>([R; ROWS]);

impl<R: Row, const ROWS: usize> FixedGrid<R, ROWS> {
    /// The board's extent.
    pub const SIZE: Size = Size::new(ROWS, R::COLS);
    /// The board with no cell.
    pub const EMPTY: Self = Self([R::EMPTY; ROWS]);

    /// The rows, from the top.
    #[inline(always)]
    pub fn rows(&self) -> &[R; ROWS] {
        &self.0
    }

    #[inline(always)]
    fn combine(&mut self, other: &Self, on_rows: impl Fn(R, R) -> R) {
        for (mine, &theirs) in self.0.iter_mut().zip(&other.0) {
            *mine = on_rows(*mine, theirs);
        }
    }
}

set_operators!([R: Row, const ROWS: usize] FixedGrid<R, ROWS>);

impl<R: Row, const ROWS: usize> Bitboard for FixedGrid<R, ROWS> {
    #[inline(always)]
    fn cleared(&self) -> Self {
        Self::EMPTY
    }

    #[inline(always)]
    fn contains(&self, point: Point) -> bool {
        Self::SIZE.contains(point)
            && self.0[point.row as usize] & R::FIRST.moved(point.col) != R::EMPTY
    }

    #[inline(always)]
    fn insert(&mut self, point: Point) {
        debug_assert!(Self::SIZE.contains(point), "{point:?} is off the board");
        let row = &mut self.0[point.row as usize];
        *row = *row | R::FIRST.moved(point.col);
    }

    #[inline(always)]
    fn remove(&mut self, point: Point) {
        debug_assert!(Self::SIZE.contains(point), "{point:?} is off the board");
        let row = &mut self.0[point.row as usize];
        *row = *row & !R::FIRST.moved(point.col);
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.0.iter().map(|row| row.count()).sum::<u32>() as usize
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(R::EMPTY, |any, &row| any | row) == R::EMPTY
    }

    #[inline(always)]
    fn points(&self) -> impl Iterator<Item = Point> {
        (0..).zip(&self.0).flat_map(|(row, &cells)| {
            let mut left = cells;
            std::iter::from_fn(move || left.pop().map(|col| Point::new(row, col)))
        })
    }

    #[inline(always)]
    fn shifted(&self, offset: Point) -> Self {
        // Reading a window of a padded copy takes no branch, whatever the offset.
        let padded = [Self::EMPTY.0, self.0, Self::EMPTY.0];
        let top = (ROWS as i32)
            .saturating_sub(offset.row)
            .clamp(0, 2 * ROWS as i32) as usize;
        let window = &padded.as_flattened()[top..top + ROWS];
        let mut moved = Self::EMPTY;
        for (row, source) in moved.0.iter_mut().zip(window) {
            *row = source.moved(offset.col);
        }
        moved
    }
}

impl<R: Row, const ROWS: usize> Default for FixedGrid<R, ROWS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<R: Row, const ROWS: usize> FromIterator<Point> for FixedGrid<R, ROWS> {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        Self::EMPTY.with(points)
    }
}

impl<R: Row, const ROWS: usize> fmt::Debug for FixedGrid<R, ROWS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        picture::draw(f, Self::SIZE, |point| self.contains(point))
    }
}
