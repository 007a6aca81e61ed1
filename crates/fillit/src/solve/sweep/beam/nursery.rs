//! Makes, scores and selects the children of a beam's boards.

use std::mem;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::promise::{Promise, SCORES};
use crate::solve::sweep::board::{Board, LEFT, Label};
use crate::solve::sweep::breeder::{Breeder, Parents};
use crate::solve::sweep::scan::{HASH_FACTOR, Scan};

/// What the rest of a position is multiplied by for its hash, beside the window.
const SECOND_FACTOR: u64 = 0xC2B2_AE3D_27D4_EB4F;
/// A child's mark has a byte for its steps, two for the score of its cells, and the rest of the word
/// for its hash.
const SCORE_SHIFT: u32 = u8::BITS;
const HASH_SHIFT: u32 = SCORE_SHIFT + u16::BITS;

/// A child, and its first free cell.
#[derive(Clone, Copy, Default)]
pub struct Candidate {
    pub board: Board,
    score: u16,
    pub cell: u8,
}

pub struct Nursery<'a> {
    scan: &'a Scan,
    promise: Promise,
    breeder: Breeder,
    /// By a part of a position's hash, another part of that of the last one there. A mistake only
    /// loses a position or lets a duplicate through, which a beam can afford.
    seen: Vec<u32>,
    pub candidates: Vec<Candidate>,
}

impl<'a> Nursery<'a> {
    pub fn new(scan: &'a Scan, width: usize) -> Self {
        Self {
            scan,
            promise: Promise::new(scan),
            breeder: Breeder::default(),
            seen: vec![0; (8 * width).next_power_of_two()],
            candidates: Vec::new(),
        }
    }

    /// Drops all but the `width` best candidates. It returns the score that it took to stay, on the
    /// scale of the next layer.
    pub fn keep_best(&mut self, width: usize) -> u16 {
        let candidates = &mut self.candidates;
        let mut counts = [0_u32; SCORES];
        for candidate in &*candidates {
            counts[usize::from(candidate.score) % SCORES] += 1;
        }
        let best = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
        let rise = self.promise.rebase(best as u16);
        if candidates.len() <= width {
            return 0;
        }
        let (mut cut, mut ties) = (best, width);
        while let Some(fewer @ 1..) = ties.checked_sub(counts[cut] as usize) {
            (cut, ties) = (cut - 1, fewer);
        }
        // Every candidate is written and only those that stay are counted, as a branch would be
        // hard to predict.
        let (cut, mut len) = (cut as u16, 0);
        for rank in 0..candidates.len() {
            let candidate = candidates[rank];
            candidates[len] = candidate;
            let is_kept_tie = (candidate.score == cut) & (ties > 0);
            ties -= usize::from(is_kept_tie);
            len += usize::from((candidate.score > cut) | is_kept_tie);
        }
        candidates.truncate(len);
        cut.saturating_add_signed(rise)
    }

    /// Adds the new children that the moves of `labels` make, if they score `cut` or more.
    pub fn add(&mut self, parents: Parents, labels: &[Label], cut: u16) {
        dispatch!(self.scan.level, simd => self.add_with(simd, parents, labels, cut));
    }

    #[inline(always)]
    fn add_with<S: Simd>(&mut self, simd: S, parents: Parents, labels: &[Label], cut: u16) {
        let (scan, cell, promise) = (self.scan, parents.cell, &self.promise);
        for batch in parents.batches() {
            let children = self.breeder.breed(
                simd,
                scan,
                batch,
                labels,
                #[inline(always)]
                |children| {
                    let next = children.steps + cell as u64;
                    let hash = children.cells * HASH_FACTOR
                        + ((children.pieces & LEFT) << u8::BITS | next) * SECOND_FACTOR;
                    let score = Promise::of_cells(scan, cell, children) & u64::from(u16::MAX);
                    hash >> HASH_SHIFT << HASH_SHIFT | score << SCORE_SHIFT | children.steps
                },
            );
            let mut len = self.candidates.len();
            self.candidates
                .resize(len + children.len(), Candidate::default());
            let (candidates, seen) = (&mut self.candidates[..], &mut self.seen[..]);
            let shift = u64::BITS - seen.len().ilog2();
            for (board, mark) in children {
                let print = (mark >> HASH_SHIFT) as u32;
                let is_new = mem::replace(&mut seen[(mark >> shift) as usize], print) != print;
                let score = promise.score((mark >> SCORE_SHIFT) as i16, board.left());
                candidates[len] = Candidate {
                    board,
                    score,
                    cell: scan.free_after(cell, usize::from(mark as u8)) as u8,
                };
                len += usize::from(is_new & (score >= cut));
            }
            self.candidates.truncate(len);
        }
    }
}
