//! How promising a board is to a beam.
//!
//! The weights were fitted to the width that beams need on slow puzzles. They change no answer.

use fearless_simd::prelude::*;

use crate::MAX_PIECES;
use crate::solve::sweep::board::{HOLES_SHIFT, PIN_BEATEN};
use crate::solve::sweep::breeder::Children;
use crate::solve::sweep::node::WINDOW;
use crate::solve::sweep::scan::Scan;

/// Scores are below this. Those that would be far below the best of a layer are 0.
pub const SCORES: usize = 4096;
/// Where the best score of a layer is put, with room for the next layer to do better.
const PAR: u16 = 3000;

/// For each cell that may still stay empty.
const HOLE: u64 = 290;
/// Against each unbroken row or column of free cells, which is two units of their outline.
const RUN: u64 = 50;
/// For each top corner of the free cells. Such outline harms less than its length suggests.
const CORNER: u64 = 20;
/// For having beaten the pin already.
const PIN: f32 = 60.0;
/// For the logarithm of the number of orders that the pieces left can come in, which means more
/// choice later.
const ORDERS: f32 = 60.0;
/// Against a piece that is left, for each piece of its shape in the question. Without it the beam
/// would spend the rare shapes, and be left with many pieces of one.
const TWIN: f32 = 17.0;

/// The pieces left are looked up so many at a time.
const PART_BITS: usize = 7;
const PARTS: usize = (MAX_PIECES + 1).div_ceil(PART_BITS);

/// Scores the boards of one layer after another. Only differences matter, so its sums may wrap.
pub struct Promise {
    /// For each part of the pieces, what each set of them is worth when it is left.
    tables: [[i16; 1 << PART_BITS]; PARTS],
    /// What is added to bring the scores of this layer into range.
    offset: i16,
}

impl Promise {
    pub fn new(scan: &Scan) -> Self {
        let mut worth = [0.0; PARTS * PART_BITS];
        for shape in &scan.shapes {
            let twins = shape.pieces & scan.pieces;
            // The last of the twins is the last to go.
            let pieces = (0..MAX_PIECES)
                .rev()
                .filter(|piece| twins.bits() >> piece & 1 == 1);
            for (left, piece) in (1_u8..).zip(pieces) {
                worth[piece] = -ORDERS * f32::from(left).ln() - TWIN * twins.count() as f32;
            }
        }
        let at_start = (worth.iter().sum::<f32>() as i16)
            .wrapping_add((HOLE * u64::from(scan.root.holes)) as i16);
        worth[PIN_BEATEN.ilog2() as usize] = PIN;
        let mut tables = [[0; _]; _];
        for (table, worth) in tables.iter_mut().zip(worth.chunks(PART_BITS)) {
            for set in 1_usize..1 << PART_BITS {
                table[set] = table[set & (set - 1)] + worth[set.trailing_zeros() as usize] as i16;
            }
        }
        Self {
            tables,
            offset: (PAR as i16).wrapping_sub(at_start),
        }
    }

    /// Goes on to the next layer, given the `best` score of this one. It returns what that adds to
    /// every score.
    pub fn rebase(&mut self, best: u16) -> i16 {
        let rise = PAR as i16 - best as i16;
        self.offset = self.offset.wrapping_add(rise);
        rise
    }

    /// The part of each score that is for the cells, for children of boards at `cell`.
    #[inline(always)]
    pub fn of_cells<S: Simd>(scan: &Scan, cell: usize, children: &Children<S>) -> S::u64s {
        let free = !children.filled;
        let left_ends = free & !(free << 1) & WINDOW;
        let right_ends = free & !(free >> 1) & WINDOW;
        let tops = free & !(free << scan.stride) & WINDOW;
        let runs =
            left_ends.count_ones() + tops.count_ones() + u64::from(scan.cells[cell].runs_beyond);
        let corners = (tops & left_ends).count_ones() + (tops & right_ends).count_ones();
        (children.cells >> HOLES_SHIFT) * HOLE + corners * CORNER - runs * RUN
    }

    /// The score of a board that has so much `for_cells`, and the pieces `left`.
    #[inline(always)]
    pub fn score(&self, for_cells: i16, left: u64) -> u16 {
        let parts = self
            .tables
            .iter()
            .enumerate()
            .map(|(part, table)| table[(left >> (PART_BITS * part)) as usize % table.len()]);
        let score = parts.fold(for_cells.wrapping_add(self.offset), i16::wrapping_add);
        score.clamp(0, SCORES as i16 - 1) as u16
    }
}
