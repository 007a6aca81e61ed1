//! The board that the searches run on.

use std::array;

use grid_core::{Bitboard, Direction, Point, Size, set_operators};

const SIDE: usize = 16;
const ROWS_PER_WORD: usize = u64::BITS as usize / SIDE;
const WORDS: usize = SIDE / ROWS_PER_WORD;
const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;

/// The extent of a [`Window`].
pub(super) const WINDOW: Size = Size::new(SIDE, SIDE);

/// A part of the map. All beyond it counts as wall.
///
/// No row straddles two words, so a step is a shift and a mask by constants. The searches spend
/// most of their time on such steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Window([u64; WORDS]);

/// The rank of a cell of the window, in reading order.
#[inline(always)]
pub(super) fn index(cell: Point) -> usize {
    cell.row as usize * SIDE + cell.col as usize
}

impl Window {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn combine(&mut self, other: &Self, on_words: impl Fn(u64, u64) -> u64) {
        self.0 = array::from_fn(|word| on_words(self.0[word], other.0[word]));
    }

    /// The word that holds `cell`, and its bit there.
    #[inline(always)]
    fn locate(cell: Point) -> (usize, u64) {
        (
            cell.row as usize / ROWS_PER_WORD,
            1 << (index(cell) % u64::BITS as usize),
        )
    }
}

set_operators!([] Window);

impl Bitboard for Window {
    #[inline(always)]
    fn cleared(&self) -> Self {
        Self::EMPTY
    }

    #[inline(always)]
    fn contains(&self, cell: Point) -> bool {
        ((cell.row | cell.col) as usize) < SIDE && {
            let (word, bit) = Self::locate(cell);
            self.0[word] & bit != 0
        }
    }

    #[inline(always)]
    fn insert(&mut self, cell: Point) {
        let (word, bit) = Self::locate(cell);
        self.0[word] |= bit;
    }

    #[inline(always)]
    fn remove(&mut self, cell: Point) {
        let (word, bit) = Self::locate(cell);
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

    fn points(&self) -> impl Iterator<Item = Point> {
        let (mut words, mut word) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(word)? == 0 {
                word += 1;
            }
            let index = word * u64::BITS as usize + words[word].trailing_zeros() as usize;
            words[word] &= words[word] - 1;
            Some(Point::new((index / SIDE) as i32, (index % SIDE) as i32))
        })
    }

    fn shifted(&self, offset: Point) -> Self {
        let moved = self.points().map(|cell| cell + offset);
        moved.filter(|&cell| WINDOW.contains(cell)).collect()
    }

    #[inline(always)]
    fn stepped(&self, direction: Direction) -> Self {
        const CARRY: usize = u64::BITS as usize - SIDE;
        let [a, b, c, d] = self.0;
        let down = |word: u64, above: u64| word << SIDE | above >> CARRY;
        let up = |word: u64, below: u64| word >> SIDE | below << CARRY;
        let right = |word: u64| word << 1 & !FIRST_COLUMN;
        let left = |word: u64| (word & !FIRST_COLUMN) >> 1;
        Self(match direction {
            Direction::Right => [right(a), right(b), right(c), right(d)],
            Direction::Left => [left(a), left(b), left(c), left(d)],
            Direction::Down => [down(a, 0), down(b, a), down(c, b), down(d, c)],
            Direction::Up => [up(a, b), up(b, c), up(c, d), up(d, 0)],
        })
    }
}

impl FromIterator<Point> for Window {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        Self::EMPTY.with(cells)
    }
}

#[cfg(test)]
mod tests {
    use grid_core::Grid;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn it_agrees_with_a_grid_of_its_size() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..50 {
            let grid = Grid::from_fn(WINDOW, |_| rng.random_bool(0.3));
            let window: Window = grid.points().collect();
            assert_eq!(window.count(), grid.count());
            for direction in Direction::ALL {
                assert!(
                    window
                        .stepped(direction)
                        .points()
                        .eq(grid.stepped(direction).points())
                );
            }
            let offset = Point::new(rng.random_range(-3..=3), rng.random_range(-3..=3));
            assert!(
                window
                    .shifted(offset)
                    .points()
                    .eq(grid.shifted(offset).points())
            );
            for cell in WINDOW.points().map(|cell| cell + offset) {
                assert_eq!(window.contains(cell), grid.contains(cell));
            }
        }
    }
}
