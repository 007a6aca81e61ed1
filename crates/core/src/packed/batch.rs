//! Several packed boards that are worked on together.

use std::array;

use super::PackedGrid;

/// Up to [`LEN`](Self::LEN) packed boards, stored word by word, so that doing the same to each
/// compiles to vector instructions.
///
/// ```
/// use grid_core::{PackedBatch, PackedGrid};
///
/// let board = PackedGrid::<2>::from_picture;
/// let mut batch = PackedBatch::new(&[board("XX.."), board(".XX.")]);
/// batch.update(&PackedBatch::new(&[board("X..X"), board("..XX")]), |a, b| a & b);
/// assert_eq!([batch.get(0), batch.get(1)], [board("X..."), board("..X.")]);
/// ```
#[derive(Clone, Debug)]
pub struct PackedBatch<const WORDS: usize> {
    words: [[u64; LEN]; WORDS],
    len: usize,
}

const LEN: usize = 32;

impl<const WORDS: usize> PackedBatch<WORDS> {
    /// The most boards in a batch.
    pub const LEN: usize = LEN;

    /// The first [`LEN`](Self::LEN) of `boards`, with empty boards in the places left over.
    #[inline(always)]
    pub fn new(boards: &[PackedGrid<WORDS>]) -> Self {
        let mut batch = Self {
            words: [[0; LEN]; WORDS],
            len: boards.len().min(LEN),
        };
        for (place, &board) in (0..LEN).zip(boards) {
            batch.set(place, board);
        }
        batch
    }

    /// The board at `place`.
    #[inline(always)]
    pub fn get(&self, place: usize) -> PackedGrid<WORDS> {
        PackedGrid(array::from_fn(|word| self.words[word][place]))
    }

    /// For each board that `other` was made from, replaces the board at the same place by `merge`
    /// of the two. A few places past them may be merged with an empty board.
    #[inline(always)]
    pub fn update(
        &mut self,
        other: &Self,
        merge: impl Fn(PackedGrid<WORDS>, PackedGrid<WORDS>) -> PackedGrid<WORDS>,
    ) {
        // Whole vectors leave the compiler no remainder to do one by one.
        for place in 0..other.len.next_multiple_of(4).min(LEN) {
            self.set(place, merge(self.get(place), other.get(place)));
        }
    }

    #[inline(always)]
    fn set(&mut self, place: usize, board: PackedGrid<WORDS>) {
        for (words, word) in self.words.iter_mut().zip(board.0) {
            words[place] = word;
        }
    }
}
