//! Moves that have led to outlines which are not numbered yet.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::graph::{Block, Edge, Rank};
use crate::solve::sweep::board::{Board, HOLE, HOLES_SHIFT};
use crate::solve::sweep::breeder::{Breeder, Parents};
use crate::solve::sweep::scan::{HASH_FACTOR, Scan, hash};

/// Outlines are split by their hash into *shards*. Each can be merged apart, by its own thread and
/// in a table that stays in the cache.
pub const SHARDS: usize = 16;

/// The boards that one job has sent to one cell, sorted by shard.
pub struct Parcel {
    boards: Vec<Board>,
    /// Where each shard starts, and where the last ends.
    bounds: [u32; SHARDS + 1],
}

impl Parcel {
    /// It empties `shards`.
    fn new(shards: &mut [Vec<Board>]) -> Self {
        let mut boards = Vec::with_capacity(shards.iter().map(Vec::len).sum());
        let mut bounds = [0; _];
        for (shard, bound) in shards.iter_mut().zip(&mut bounds[1..]) {
            boards.append(shard);
            *bound = boards.len() as u32;
        }
        Self { boards, bounds }
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    pub fn within(&self, shards: &Range<usize>) -> &[Board] {
        &self.boards[self.bounds[shards.start] as usize..self.bounds[shards.end] as usize]
    }
}

/// Buffers for sending moves on their way.
pub struct Outbox {
    breeder: Breeder,
    /// By how far a window has moved on, and by shard.
    bins: Vec<Vec<Board>>,
}

impl Default for Outbox {
    fn default() -> Self {
        Self {
            breeder: Breeder::default(),
            bins: vec![Vec::new(); u64::BITS as usize * SHARDS],
        }
    }
}

impl Outbox {
    /// Makes every move from `parents`, and returns a parcel for each cell that the moves lead to.
    #[inline(always)]
    pub fn send<S: Simd>(
        &mut self,
        simd: S,
        scan: &Scan,
        parents: Parents,
    ) -> Vec<(usize, Parcel)> {
        let mut labels = scan.labels_at(parents.cell);
        labels.push(HOLE);
        let cell = &scan.cells[parents.cell];
        for batch in parents.batches() {
            let children = self.breeder.breed(
                simd,
                scan,
                batch,
                &labels,
                #[inline(always)]
                |children| {
                    // A path may place more pieces than there are, but a packing leaves all of its holes.
                    let claimed = (children.filled & !cell.blocked).count_ones()
                        + (children.cells >> HOLES_SHIFT);
                    children.passed &= claimed.simd_le(u64::from(cell.free_ahead));
                    let shard = (children.cells * HASH_FACTOR) >> (u64::BITS - SHARDS.ilog2());
                    children.steps << SHARDS.ilog2() | shard
                },
            );
            for (board, bin) in children {
                self.bins[bin as usize].push(board);
            }
        }
        let mut parcels = Vec::new();
        for (steps, shards) in self.bins.chunks_exact_mut(SHARDS).enumerate() {
            if shards.iter().any(|shard| !shard.is_empty()) {
                parcels.push((scan.free_after(parents.cell, steps), Parcel::new(shards)));
            }
        }
        parcels
    }
}

/// Buffers for finding the outlines that moves have led to.
#[derive(Default)]
pub struct Inbox {
    slots: Vec<Rank>,
    boards: Vec<Board>,
}

impl Inbox {
    /// The distinct outlines that `parcels` have in `shards`, and the block of the edges to them.
    ///
    /// Each gets the most pieces of each shape that any way to it has left, and has beaten the pin if
    /// any way has. A packing is one of those ways, so it is sound to leave out what none could do.
    #[inline(always)]
    pub fn merge(&mut self, parcels: &[Parcel], shards: Range<usize>) -> (&[Board], Block) {
        const EMPTY: Rank = Rank::MAX;
        // Copying them first lets the waits for memory overlap.
        self.boards.clear();
        for parcel in parcels {
            self.boards.extend_from_slice(parcel.within(&shards));
        }
        let total = self.boards.len();
        self.slots.clear();
        self.slots.resize((2 * total).next_power_of_two(), EMPTY);
        // The outlines take the places of the arrivals that have been dealt with.
        let (slots, boards, mut count) = (&mut self.slots[..], &mut self.boards[..], 0);
        let mask = slots.len() - 1;
        let edges = Vec::from_iter((0..total).map(|index| {
            let arrival = boards[index];
            let mut slot = (hash(arrival.cells) >> 38) as usize & mask;
            // An empty slot is claimed for this arrival, which then finds itself there.
            boards[count] = arrival;
            let rank = loop {
                let rank = count.min(slots[slot] as usize);
                if boards[rank].cells == arrival.cells {
                    break rank;
                }
                slot = (slot + 1) & mask;
            };
            slots[slot] = rank as Rank;
            count += usize::from(rank == count);
            boards[rank].pieces |= arrival.pieces;
            Edge {
                from: arrival.origin(),
                to: rank as Rank,
            }
        }));
        let block = Block {
            outlines: count,
            edges,
        };
        (&boards[..count], block)
    }
}
