//! Moves that have led to outlines which are not numbered yet.

use std::ops::Range;

use super::graph::{Block, Edge, Origin};
use crate::solve::piece_set::PieceSet;
use crate::solve::sweep::node::WINDOW;
use crate::solve::sweep::scan::hash;

/// Outlines are split by their hash into *shards*. Each can be merged apart, by its own thread and
/// in a table that stays in the cache.
pub const SHARDS: usize = 16;
const HOLE_SHIFT: u32 = u64::BITS - u8::BITS;

/// An outline, and what a way to it has to spare.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The window, and above it a byte for the holes.
    word: u64,
    pub left: PieceSet,
    from: Origin,
}

impl Arrival {
    pub const BLANK: Self = Self {
        word: 0,
        left: PieceSet::MAX,
        from: Origin::BLANK,
    };

    #[inline(always)]
    pub fn new(filled: u64, holes: u8, left: PieceSet, from: Origin) -> Self {
        Self {
            word: u64::from(holes) << HOLE_SHIFT | filled & WINDOW,
            left,
            from,
        }
    }

    #[inline(always)]
    pub fn window(self) -> u64 {
        self.word & WINDOW
    }

    #[inline(always)]
    pub fn holes(self) -> u8 {
        (self.word >> HOLE_SHIFT) as u8
    }

    #[inline(always)]
    fn shard(self) -> usize {
        (hash(self.window()) >> (u64::BITS - SHARDS.ilog2())) as usize
    }
}

/// The arrivals that one job has sent to one cell, sorted by shard.
pub struct Parcel {
    arrivals: Vec<Arrival>,
    /// Where each shard starts, and where the last ends.
    bounds: [u32; SHARDS + 1],
}

impl Parcel {
    #[inline(always)]
    pub fn new(unsorted: &[Arrival]) -> Self {
        let mut bounds = [0; SHARDS + 1];
        for arrival in unsorted {
            bounds[arrival.shard()] += 1;
        }
        for shard in 0..SHARDS {
            bounds[shard + 1] += bounds[shard];
        }
        let mut arrivals = unsorted.to_vec();
        for &arrival in unsorted {
            let bound = &mut bounds[arrival.shard()];
            *bound -= 1;
            arrivals[*bound as usize] = arrival;
        }
        Self { arrivals, bounds }
    }

    pub fn len(&self) -> usize {
        self.arrivals.len()
    }

    fn within(&self, shards: &Range<usize>) -> &[Arrival] {
        &self.arrivals[self.bounds[shards.start] as usize..self.bounds[shards.end] as usize]
    }
}

/// The distinct outlines that `parcels` have in `shards`, and the block of the edges to them.
///
/// Each gets the most holes and pieces that any way to it has to spare. A packing has no more, so it
/// is sound to leave out the moves that need more.
#[inline(always)]
pub fn merge(parcels: &[Parcel], shards: Range<usize>) -> (Vec<Arrival>, Block) {
    const EMPTY: u32 = u32::MAX;
    let arrivals = || parcels.iter().map(|parcel| parcel.within(&shards));
    let total: usize = arrivals().map(<[_]>::len).sum();
    let mut slots = vec![EMPTY; (2 * total).next_power_of_two()];
    let (mut outlines, mut count) = (vec![Arrival::BLANK; total], 0);
    let (mut edges, mask) = (Vec::with_capacity(total), slots.len() - 1);
    for arrivals in arrivals() {
        for &arrival in arrivals {
            let mut slot = (hash(arrival.window()) >> 38) as usize & mask;
            // An empty slot is claimed for this arrival, which then finds itself there.
            outlines[count] = arrival;
            let rank = loop {
                let rank = count.min(slots[slot] as usize);
                if outlines[rank].window() == arrival.window() {
                    break rank;
                }
                slot = (slot + 1) & mask;
            };
            slots[slot] = rank as u32;
            count += usize::from(rank == count);
            let kept = &mut outlines[rank];
            (kept.word, kept.left) = (kept.word.max(arrival.word), kept.left | arrival.left);
            edges.push(Edge {
                from: arrival.from,
                to: rank as u32,
            });
        }
    }
    outlines.truncate(count);
    outlines.shrink_to_fit();
    (
        outlines,
        Block {
            outlines: count,
            edges,
        },
    )
}
