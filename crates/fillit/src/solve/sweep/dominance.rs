//! Drops the nodes of a group that another makes needless.
//!
//! One node *dominates* another that has the same pieces left and the same first free cell, if it
//! has all of the other's free cells and has beaten the pin by as much. Dropping the other is sound
//! because whatever completes it completes the first too.

use std::mem;

use fearless_simd::prelude::*;

use super::cells::ByCell;
use super::node::{Node, WINDOW};
use super::scan::{Scan, hash};
use crate::solve::piece_set::PieceSet;

/// Nodes with this many holes or more share a list. That only lets a few dominated ones through.
const TIERS: usize = u32::BITS as usize;

/// The new nodes of one group, in a linked list for each first free cell and number of holes. Its
/// buffers are reused for the next group.
pub(super) struct Candidates {
    /// Each node, and the rank of the next in its list. Rank 0 is a blank that ends every list.
    pool: Vec<(Node, u32)>,
    heads: Box<ByCell<[u32; TIERS]>>,
    /// For each cell, a bit for each of its lists that is in use.
    tiers: ByCell<u32>,
    /// A bit for each cell that has a list in use.
    cells: [u64; 4],
    /// By the hash of a board, the survivor that last had it. A stale entry only lets a duplicate
    /// through, so the table is never cleared.
    seen: Vec<u32>,
    kept: Signatures,
}

impl Default for Candidates {
    fn default() -> Self {
        Self {
            pool: vec![Default::default()],
            heads: Box::new([[0; _]; _]),
            tiers: [0; _],
            cells: [0; _],
            seen: Vec::new(),
            kept: Signatures::default(),
        }
    }
}

impl Candidates {
    #[inline(always)]
    pub fn push(&mut self, node: Node) {
        let rank = self.pool.len() as u32;
        let (cell, tier) = (
            usize::from(node.cell),
            usize::from(node.holes).min(TIERS - 1),
        );
        self.pool
            .push((node, mem::replace(&mut self.heads[cell][tier], rank)));
        self.tiers[cell] |= 1 << tier;
        self.cells[cell / 64] |= 1 << (cell % 64);
    }

    /// Moves the nodes that nothing dominates to `survivors`. Each also gives a candidate that has
    /// a hole at its first free cell.
    #[inline(always)]
    pub fn sift<S: Simd>(
        &mut self,
        simd: S,
        scan: &Scan,
        left: PieceSet,
        survivors: &mut Vec<Node>,
    ) {
        // A table no larger than the group needs stays in the cache.
        self.seen
            .resize(self.pool.len().next_power_of_two().max(256), 0);
        while let Some(cell) = self.pop_cell() {
            let start = survivors.len();
            self.sift_cell(simd, cell, survivors);
            for &node in &survivors[start..] {
                if let Some(holed) = scan.advance(node, 1)
                    && scan.allows(&holed, left)
                {
                    self.push(holed);
                }
            }
        }
        self.pool.truncate(1);
    }

    #[inline(always)]
    fn pop_cell(&mut self) -> Option<usize> {
        let (word, bits) = self
            .cells
            .iter_mut()
            .enumerate()
            .find(|(_, bits)| **bits != 0)?;
        let cell = 64 * word + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(cell)
    }

    /// Only a node with more holes can dominate another, so those come first.
    #[inline(always)]
    fn sift_cell<S: Simd>(&mut self, simd: S, cell: usize, survivors: &mut Vec<Node>) {
        self.kept.clear();
        let mut start = survivors.len();
        while let Some(tier) = self.tiers[cell].checked_ilog2() {
            self.tiers[cell] ^= 1 << tier;
            self.kept.extend(&survivors[start..]);
            start = survivors.len();
            let mut rank = mem::take(&mut self.heads[cell][tier as usize]);
            while rank != 0 {
                let (node, next) = &self.pool[rank as usize];
                let slot = (hash(node.filled) >> 40) as usize & (self.seen.len() - 1);
                match survivors[start..].get_mut((self.seen[slot] as usize).wrapping_sub(start)) {
                    Some(twin) if twin.filled == node.filled => {
                        if node.earliest < twin.earliest {
                            *twin = *node;
                        }
                    }
                    _ if self.kept.dominate(simd, node) => {}
                    _ => {
                        self.seen[slot] = survivors.len() as u32;
                        survivors.push(*node);
                    }
                }
                rank = *next;
            }
        }
    }
}

/// The nodes that may dominate others, in a form that compiles to vector instructions.
#[derive(Default)]
struct Signatures {
    runs: Vec<Run>,
    len: usize,
}

/// A few nodes. Unused places have all cells filled, and so dominate nothing.
#[derive(Clone)]
#[repr(align(64))]
struct Run {
    /// The first half of each window, which is enough to rule out nearly all.
    heads: [u32; Run::LEN],
    /// Each whole window, and below it a byte with the earliest anchor.
    words: [i64; Run::LEN],
}

impl Run {
    const LEN: usize = 32;
    const EMPTY: Self = Self {
        heads: [u32::MAX; _],
        words: [i64::MAX; _],
    };

    #[inline(always)]
    fn word(node: &Node) -> i64 {
        ((node.filled & WINDOW) << u8::BITS) as i64 | i64::from(node.earliest)
    }

    #[inline(always)]
    fn dominates<S: Simd>(&self, simd: S, node: &Node) -> bool {
        let (free, word) = (!node.filled as u32, Self::word(node));
        // A cell that only the other has filled makes this negative. Without such a cell, it is the
        // difference of the anchors.
        let mut least = S::u32s::splat(simd, u32::MAX);
        for heads in self.heads.chunks_exact(S::u32s::LEN) {
            least = least.min(S::u32s::from_slice(simd, heads) & free);
        }
        if least.simd_eq(0).all_false() {
            return false;
        }
        let mut signs = S::i64s::splat(simd, -1);
        for others in self.words.chunks_exact(S::i64s::LEN) {
            signs &=
                S::i64s::splat(simd, word) - (S::i64s::from_slice(simd, others) | word & !0xFF);
        }
        signs.simd_ge(0).any_true()
    }
}

impl Signatures {
    fn clear(&mut self) {
        self.runs.clear();
        self.len = 0;
    }

    #[inline(always)]
    fn extend(&mut self, nodes: &[Node]) {
        self.runs
            .resize((self.len + nodes.len()).div_ceil(Run::LEN), Run::EMPTY);
        for node in nodes {
            let (run, place) = (&mut self.runs[self.len / Run::LEN], self.len % Run::LEN);
            (run.heads[place], run.words[place]) = (node.filled as u32, Run::word(node));
            self.len += 1;
        }
    }

    /// Whether one of the nodes here dominates `node`.
    #[inline(always)]
    fn dominate<S: Simd>(&self, simd: S, node: &Node) -> bool {
        for run in &self.runs {
            if run.dominates(simd, node) {
                return true;
            }
        }
        false
    }
}
