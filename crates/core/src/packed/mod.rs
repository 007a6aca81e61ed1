//! A small square board with its rows packed end to end.

mod batch;
mod stencil;

use std::{array, fmt, iter};

pub use batch::PackedBatch;
pub use stencil::Stencil;

use crate::set_operators;
use crate::{Bitboard, Point, Size, picture};

const WORD_BITS: usize = u64::BITS as usize;

/// The largest square board that `WORDS` machine words hold: one word has a side of 8, two of 11
/// and four of 16. It suits searches that store and compare boards by the million.
///
/// Besides its [`Point`], a cell has an *index*: its rank in reading order.
///
/// ```
/// use grid_core::{Bitboard, PackedGrid};
///
/// let board = PackedGrid::<2>::from_picture(".X.
///                                            ..X");
/// assert_eq!(board.count(), 2);
/// assert!(board.indices().eq([1, 11 + 2]));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedGrid<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> PackedGrid<WORDS> {
    /// The number of rows, and of columns.
    pub const SIDE: usize = (WORDS * WORD_BITS).isqrt();
    /// The board with no cell.
    pub const EMPTY: Self = Self([0; WORDS]);
    /// The board with every cell.
    pub const FULL: Self = Self::before(usize::MAX);
    const SIZE: Size = Size::new(Self::SIDE, Self::SIDE);

    /// Reads rows parted by white space, in which anything but `.` is a cell.
    ///
    /// # Panics
    /// If a cell is off the board.
    pub fn from_picture(picture: &str) -> Self {
        picture::read(picture).1.into_iter().collect()
    }

    /// The cells that pass `test`.
    ///
    /// ```
    /// # use grid_core::PackedGrid;
    /// let corner = PackedGrid::<1>::from_fn(|cell| cell.row + cell.col < 2);
    /// assert_eq!(corner, PackedGrid::from_picture("XX
    ///                                              X."));
    /// ```
    pub fn from_fn(test: impl Fn(Point) -> bool) -> Self {
        Self::SIZE.points().filter(|&cell| test(cell)).collect()
    }

    /// The cells of a rectangle of `size` in the top-left corner, as far as it is on the board.
    ///
    /// ```
    /// # use grid_core::{PackedGrid, Size};
    /// assert_eq!(PackedGrid::<1>::rectangle(Size::new(2, 3)), PackedGrid::from_picture("XXX
    ///                                                                                   XXX"));
    /// ```
    #[inline(always)]
    pub fn rectangle(size: Size) -> Self {
        let row = Self::before(size.cols.min(Self::SIDE));
        (0..size.rows.min(Self::SIDE)).fold(Self::EMPTY, |rows, _| rows.later(Self::SIDE) | row)
    }

    /// Just the cell at `index`.
    ///
    /// ```
    /// # use grid_core::PackedGrid;
    /// assert_eq!(PackedGrid::<1>::only(9), PackedGrid::from_picture("..
    ///                                                                .X"));
    /// ```
    #[inline(always)]
    pub fn only(index: usize) -> Self {
        debug_assert!(index < Self::SIZE.area(), "cell {index} is off the board");
        Self(array::from_fn(|word| {
            u64::from(word == index / WORD_BITS) << (index % WORD_BITS)
        }))
    }

    /// The cells that come before `index`.
    ///
    /// ```
    /// # use grid_core::PackedGrid;
    /// assert_eq!(PackedGrid::<1>::before(9), PackedGrid::from_picture("XXXXXXXX
    ///                                                                  X......."));
    /// ```
    #[inline(always)]
    pub const fn before(index: usize) -> Self {
        let area = Self::SIZE.area();
        let cells = if index < area { index } else { area };
        let (mut words, mut word) = ([0; WORDS], 0);
        while word < WORDS {
            words[word] = !u64::MAX.unbounded_shl(cells.saturating_sub(word * WORD_BITS) as u32);
            word += 1;
        }
        Self(words)
    }

    /// The point of the cell at `index`.
    ///
    /// ```
    /// # use grid_core::{PackedGrid, Point};
    /// // 0 1 2 3 4 5 6 7
    /// // 8 9 . . . . . .
    /// assert_eq!(PackedGrid::<1>::point_at(9), Point::new(1, 1));
    /// ```
    #[inline(always)]
    pub fn point_at(index: usize) -> Point {
        Point::new((index / Self::SIDE) as i32, (index % Self::SIDE) as i32)
    }

    /// The index of the first cell.
    ///
    /// ```
    /// # use grid_core::PackedGrid;
    /// assert_eq!(PackedGrid::<1>::from_picture(".XX.X").first(), Some(1));
    /// ```
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(word * WORD_BITS + self.0[word].trailing_zeros() as usize)
    }

    /// The index of the last cell.
    ///
    /// ```
    /// # use grid_core::PackedGrid;
    /// assert_eq!(PackedGrid::<1>::from_picture(".XX.X").last(), Some(4));
    /// ```
    #[inline(always)]
    pub fn last(self) -> Option<usize> {
        let word = self.0.iter().rposition(|&bits| bits != 0)?;
        Some(word * WORD_BITS + self.0[word].ilog2() as usize)
    }

    /// The index of every cell, in order.
    #[inline(always)]
    pub fn indices(mut self) -> impl Iterator<Item = usize> {
        iter::from_fn(move || self.first().inspect(|&index| self ^= Self::only(index)))
    }

    /// Whether every cell of the set is in `other`.
    ///
    /// ```
    /// # use grid_core::PackedGrid;
    /// let board = PackedGrid::<1>::from_picture;
    /// assert!(board(".X.X").is_subset(board("XX.X")));
    /// assert!(!board(".XX.").is_subset(board("XX.X")));
    /// ```
    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Every index raised by `steps`, which is less than a word. Cells run on into the next row.
    #[inline(always)]
    fn later(self, steps: usize) -> Self {
        Self(array::from_fn(|word| {
            let below = word.checked_sub(1).map_or(0, |below| self.0[below]);
            self.0[word] << (steps % WORD_BITS) | below >> 1 >> (!steps % WORD_BITS)
        }))
    }

    /// The reverse of [`later`](Self::later).
    #[inline(always)]
    fn earlier(self, steps: usize) -> Self {
        Self(array::from_fn(|word| {
            let above = self.0.get(word + 1).copied().unwrap_or(0);
            self.0[word] >> (steps % WORD_BITS) | above << 1 << (!steps % WORD_BITS)
        }))
    }

    /// The cells that stay on the board when moved by `offset`.
    #[inline(always)]
    fn surviving(offset: Point) -> Self {
        let span = |by: i32| {
            let lost = (by.unsigned_abs() as usize).min(Self::SIDE);
            if by < 0 {
                (lost, Self::SIDE)
            } else {
                (0, Self::SIDE - lost)
            }
        };
        let ((top, bottom), (left, right)) = (span(offset.row), span(offset.col));
        let columns = |cols| Self::rectangle(Size::new(bottom, cols));
        columns(right) - columns(left) - Self::before(top * Self::SIDE)
    }

    #[inline(always)]
    fn combine(&mut self, other: &Self, on_words: impl Fn(u64, u64) -> u64) {
        self.0 = array::from_fn(|word| on_words(self.0[word], other.0[word]));
    }

    /// The index of the word that holds `point`, and its bit there.
    #[inline(always)]
    fn locate(point: Point) -> (usize, u64) {
        debug_assert!(Self::SIZE.contains(point), "{point:?} is off the board");
        let index = point.row as usize * Self::SIDE + point.col as usize;
        (index / WORD_BITS % WORDS, 1 << (index % WORD_BITS))
    }
}

set_operators!([const WORDS: usize] PackedGrid<WORDS>);

impl<const WORDS: usize> Bitboard for PackedGrid<WORDS> {
    #[inline(always)]
    fn cleared(&self) -> Self {
        Self::EMPTY
    }

    #[inline(always)]
    fn contains(&self, point: Point) -> bool {
        Self::SIZE.contains(point) && {
            let (word, bit) = Self::locate(point);
            self.0[word] & bit != 0
        }
    }

    #[inline(always)]
    fn insert(&mut self, point: Point) {
        let (word, bit) = Self::locate(point);
        self.0[word] |= bit;
    }

    #[inline(always)]
    fn remove(&mut self, point: Point) {
        let (word, bit) = Self::locate(point);
        self.0[word] &= !bit;
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn points(&self) -> impl Iterator<Item = Point> {
        self.indices().map(Self::point_at)
    }

    #[inline(always)]
    fn shifted(&self, offset: Point) -> Self {
        let mut moved = *self & Self::surviving(offset);
        let side = Self::SIDE as i32;
        let mut steps = offset.row.clamp(-side, side) * side + offset.col.clamp(-side, side);
        while steps != 0 {
            let hop = (steps.unsigned_abs() as usize).min(WORD_BITS - 1);
            moved = if steps > 0 {
                moved.later(hop)
            } else {
                moved.earlier(hop)
            };
            steps -= steps.signum() * hop as i32;
        }
        moved
    }
}

impl<const WORDS: usize> FromIterator<Point> for PackedGrid<WORDS> {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        Self::EMPTY.with(points)
    }
}

impl<const WORDS: usize> fmt::Debug for PackedGrid<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        picture::draw(f, Self::SIZE, |point| self.contains(point))
    }
}

impl<const WORDS: usize> Default for PackedGrid<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}
