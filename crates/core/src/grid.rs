//! A board of any size.

use std::ops::{Not, Range};
use std::{fmt, iter};

use crate::{Bitboard, Point, Size, Step, picture, set_operators};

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
    /// Each row starts a new word and ends in at least one spare bit, and a row and a word of
    /// margin lie at each end. All of those are 0, so a step off any edge finds no cell.
    words: Vec<u64>,
}

impl Grid {
    /// The board with no cell.
    pub fn empty(size: Size) -> Self {
        let words = vec![0; (size.rows + 2) * stride(size) + 2];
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
        &self.body()[row * stride(self.size)..][..self.size.cols.div_ceil(64)]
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
        let (stride, mask) = (stride(self.size), last_word_mask(self.size));
        let mut words = words.into_iter();
        let row = &mut self.body_mut()[row * stride..][..stride];
        row.fill_with(|| words.next().unwrap_or(0));
        row[stride - 1] &= mask;
    }

    /// Where the rows lie between the margins.
    #[inline]
    fn body_range(&self) -> Range<usize> {
        let margin = stride(self.size) + 1;
        margin..self.words.len() - margin
    }

    #[inline]
    fn body(&self) -> &[u64] {
        &self.words[self.body_range()]
    }

    #[inline]
    fn body_mut(&mut self) -> &mut [u64] {
        let range = self.body_range();
        &mut self.words[range]
    }

    /// The index of the word that holds `point`, and its bit there.
    #[inline]
    fn locate(&self, point: Point) -> (usize, u64) {
        assert!(self.size.contains(point), "{point:?} is off the board");
        let (row, col) = (point.row as usize, point.col as usize);
        (
            (row + 1) * stride(self.size) + 1 + col / 64,
            1 << (col % 64),
        )
    }

    fn without_spare_bits(mut self) -> Self {
        let (stride, mask) = (stride(self.size), last_word_mask(self.size));
        for row in self.body_mut().chunks_exact_mut(stride) {
            row[stride - 1] &= mask;
        }
        self
    }

    #[inline(always)]
    fn combine(&mut self, other: &Self, on_words: impl Fn(u64, u64) -> u64) {
        self.assert_same_size(other);
        for (mine, &theirs) in self.words.iter_mut().zip(&other.words) {
            *mine = on_words(*mine, theirs);
        }
    }

    #[inline(always)]
    fn assert_same_size(&self, other: &Self) {
        assert_eq!(self.size, other.size, "the boards differ in size");
    }
}

/// The number of words for each row.
#[inline]
fn stride(size: Size) -> usize {
    size.cols / 64 + 1
}

fn last_word_mask(size: Size) -> u64 {
    (1 << (size.cols % 64)) - 1
}

/// `word` moved to higher columns by `cols`, or to lower ones if that is negative.
#[inline]
fn moved(word: u64, cols: i32) -> u64 {
    word.unbounded_shl(cols.max(0).unsigned_abs())
        .unbounded_shr(cols.min(0).unsigned_abs())
}

/// Writes `source`, moved right by `cols`, into `target`.
#[inline]
fn move_row(target: &mut [u64], source: &[u64], cols: i32) {
    let (words, bits) = (cols.div_euclid(64) as isize, cols.rem_euclid(64));
    let word_at = |index: isize| source.get(index as usize).copied().unwrap_or(0);
    for (index, word) in (-words..).zip(target) {
        *word = moved(word_at(index), bits) | moved(word_at(index - 1), bits - 64);
    }
}

/// The middle one of three words, grown by one column each way.
#[inline(always)]
fn widened([before, word, after]: [u64; 3]) -> u64 {
    word | word << 1 | word >> 1 | before >> 63 | after << 63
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

    #[inline(always)]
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
        let stride = stride(self.size);
        let occupied = self
            .body()
            .iter()
            .enumerate()
            .filter(|&(_, &word)| word != 0);
        occupied.flat_map(move |(index, &word)| {
            let first = Point::new((index / stride) as i32, (index % stride * 64) as i32);
            let without_lowest = |left: &u64| Some(left & (left - 1)).filter(|&left| left != 0);
            iter::successors(Some(word), without_lowest)
                .map(move |left| first + Point::new(0, left.trailing_zeros() as i32))
        })
    }

    fn shifted(&self, offset: Point) -> Self {
        let stride = stride(self.size);
        let skipped = |rows: i32| (rows.unsigned_abs() as usize).min(self.size.rows) * stride;
        let mut shifted = self.cleared();
        let sources = &self.body()[skipped(offset.row.min(0))..];
        let targets = &mut shifted.body_mut()[skipped(offset.row.max(0))..];
        if stride == 1 || offset.col == 0 {
            // No bit crosses between words, so this loop can use vector instructions.
            for (target, &source) in targets.iter_mut().zip(sources) {
                *target = moved(source, offset.col);
            }
        } else {
            for (target, source) in targets.chunks_mut(stride).zip(sources.chunks(stride)) {
                move_row(target, source, offset.col);
            }
        }
        shifted.without_spare_bits()
    }

    fn intersects(&self, other: &Self) -> bool {
        self.assert_same_size(other);
        self.words.iter().zip(&other.words).any(|(a, b)| a & b != 0)
    }

    #[inline(always)]
    fn add_difference(&mut self, these: &Self, those: &Self) {
        self.assert_same_size(these);
        self.assert_same_size(those);
        for ((word, this), that) in self.words.iter_mut().zip(&these.words).zip(&those.words) {
            *word |= this & !that;
        }
    }

    /// One pass with no edge cases, thanks to the margins: floods spend all their time here.
    #[inline(always)]
    fn spread(&self, step: Step, passable: &Self) -> Self {
        self.assert_same_size(passable);
        let mut spread = passable.clone();
        let words = spread.body_mut();
        let (stride, length) = (stride(self.size), words.len());
        let view = |start: usize| &self.words[start..][..length + 2];
        let (above, level, below) = (view(0), view(stride), view(2 * stride));
        let column = |index: usize| above[index] | level[index] | below[index];
        for index in 0..length {
            let along_row = [level[index], level[index + 1], level[index + 2]];
            let reached = match step {
                Step::AlongRow => widened(along_row),
                Step::Sides => widened(along_row) | column(index + 1),
                Step::SidesAndCorners => {
                    widened([column(index), column(index + 1), column(index + 2)])
                }
            };
            words[index] = (words[index] & reached) | level[index + 1];
        }
        spread
    }
}

impl Not for &Grid {
    type Output = Grid;

    fn not(self) -> Grid {
        let mut rest = self.clone();
        for word in rest.body_mut() {
            *word = !*word;
        }
        rest.without_spare_bits()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        picture::draw(f, self.size, |point| self.contains(point))
    }
}
