//! A board of any size.

use std::fmt;
use std::ops::Not;

use crate::operators::set_operators;
use crate::{Bitboard, Point, Row, Size, picture};

/// A board of any size, on the heap. Both sides of an operator must have the same size.
///
/// ```
/// use grid_core::{Bitboard, Grid};
///
/// let walls = Grid::from_picture("X..
///                                 X.X");
/// assert_eq!(!&walls, Grid::from_picture(".XX
///                                         .X."));
/// assert_eq!(walls.count(), 3);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    /// Each row starts a new word, and the bits past its last column are 0.
    words: Vec<u64>,
}

impl Grid {
    /// The board with no cell.
    pub fn empty(size: Size) -> Self {
        let words = vec![0; size.rows * words_per_row(size)];
        Self { size, words }
    }

    /// The board with every cell.
    pub fn full(size: Size) -> Self {
        !&Self::empty(size)
    }

    /// The board with the cells for which `is_in` holds.
    pub fn from_fn(size: Size, mut is_in: impl FnMut(Point) -> bool) -> Self {
        Self::empty(size).with(size.points().filter(|&point| is_in(point)))
    }

    /// Reads rows parted by white space, in which anything but `.` is a cell of the set.
    pub fn from_picture(picture: &str) -> Self {
        let (size, points) = picture::read(picture);
        Self::empty(size).with(points)
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The words of one row: column `c` is bit `c % 64` of word `c / 64`.
    pub fn row(&self, row: usize) -> &[u64] {
        let stride = words_per_row(self.size);
        &self.words[row * stride..][..stride]
    }

    /// Replaces one row by `words`, laid out as in [`row`](Self::row).
    ///
    /// ```
    /// # use grid_core::{Grid, Size};
    /// let mut board = Grid::empty(Size::new(2, 3));
    /// board.set_row(1, [0b011]);
    /// assert_eq!(board, Grid::from_picture("...
    ///                                       XX."));
    /// ```
    pub fn set_row(&mut self, row: usize, words: impl IntoIterator<Item = u64>) {
        let stride = words_per_row(self.size);
        let mut words = words.into_iter();
        self.words[row * stride..][..stride].fill_with(|| words.next().unwrap_or(0));
        self.words[(row + 1) * stride - 1] &= last_word_mask(self.size);
    }

    /// The index of the word that holds `point`, and its bit there.
    #[inline]
    fn locate(&self, point: Point) -> (usize, u64) {
        assert!(self.size.contains(point), "{point:?} is off the board");
        let (row, col) = (point.row as usize, point.col as usize);
        (row * words_per_row(self.size) + col / 64, 1 << (col % 64))
    }

    fn without_spare_bits(mut self) -> Self {
        let (stride, mask) = (words_per_row(self.size), last_word_mask(self.size));
        for last in self.words.iter_mut().skip(stride - 1).step_by(stride) {
            *last &= mask;
        }
        self
    }

    #[inline]
    fn combine(&mut self, other: &Self, on_words: impl Fn(u64, u64) -> u64) {
        assert_eq!(self.size, other.size, "the boards differ in size");
        for (mine, &theirs) in self.words.iter_mut().zip(&other.words) {
            *mine = on_words(*mine, theirs);
        }
    }
}

#[inline]
fn words_per_row(size: Size) -> usize {
    size.cols.div_ceil(64).max(1)
}

fn last_word_mask(size: Size) -> u64 {
    u64::MAX.unbounded_shr((words_per_row(size) * 64 - size.cols) as u32)
}

/// Writes `source`, moved right by `cols`, into `target`.
#[inline]
fn move_row(target: &mut [u64], source: &[u64], cols: i32) {
    let (words, bits) = (cols.div_euclid(64) as isize, cols.rem_euclid(64));
    let word_at = |index: isize| source.get(index as usize).copied().unwrap_or(0);
    for (index, word) in (-words..).zip(target) {
        *word = word_at(index).moved(bits) | word_at(index - 1).moved(bits - 64);
    }
}

set_operators!([] Grid);

impl Bitboard for Grid {
    fn cleared(&self) -> Self {
        Self::empty(self.size)
    }

    #[inline]
    fn contains(&self, point: Point) -> bool {
        self.size.contains(point) && {
            let (word, bit) = self.locate(point);
            self.words[word] & bit != 0
        }
    }

    #[inline]
    fn insert(&mut self, point: Point) {
        let (word, bit) = self.locate(point);
        self.words[word] |= bit;
    }

    #[inline]
    fn remove(&mut self, point: Point) {
        let (word, bit) = self.locate(point);
        self.words[word] &= !bit;
    }

    #[inline]
    fn count(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        let stride = words_per_row(self.size);
        let occupied = self
            .words
            .iter()
            .enumerate()
            .filter(|&(_, &word)| word != 0);
        occupied.flat_map(move |(index, &word)| {
            let first = Point::new((index / stride) as i32, (index % stride * 64) as i32);
            let mut left = word;
            std::iter::from_fn(move || left.pop().map(|col| first + Point::new(0, col)))
        })
    }

    fn shifted(&self, offset: Point) -> Self {
        let stride = words_per_row(self.size);
        let skipped = |rows: i32| (rows.unsigned_abs() as usize).min(self.size.rows) * stride;
        let mut moved = self.cleared();
        let sources = &self.words[skipped(offset.row.min(0))..];
        let targets = &mut moved.words[skipped(offset.row.max(0))..];
        if stride == 1 || offset.col == 0 {
            // No bit crosses between words, so this loop can use vector instructions.
            for (target, source) in targets.iter_mut().zip(sources) {
                *target = source.moved(offset.col);
            }
        } else {
            for (target, source) in targets.chunks_mut(stride).zip(sources.chunks(stride)) {
                move_row(target, source, offset.col);
            }
        }
        moved.without_spare_bits()
    }

    fn intersects(&self, other: &Self) -> bool {
        assert_eq!(self.size, other.size, "the boards differ in size");
        self.words.iter().zip(&other.words).any(|(a, b)| a & b != 0)
    }
}

impl Not for &Grid {
    type Output = Grid;

    fn not(self) -> Grid {
        let (size, words) = (self.size, self.words.iter().map(|word| !word).collect());
        Grid { size, words }.without_spare_bits()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        picture::draw(f, self.size, |point| self.contains(point))
    }
}
