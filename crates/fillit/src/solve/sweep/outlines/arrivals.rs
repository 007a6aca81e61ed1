//! Moves that have led to outlines which are not numbered yet.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::graph::{Edge, Outline};
use crate::solve::piece_set::PieceSet;
use crate::solve::sweep::node::WINDOW_BITS;

/// The bit of a key that is set once the pin is beaten. The bits below it are the window.
pub const BEATEN: u64 = 1 << WINDOW_BITS;
const HOLE_SHIFT: u32 = u64::BITS - u8::BITS;

/// An outline, and what a way to it has to spare.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The outline's key, and above it a byte for the holes.
    word: u64,
    pub left: PieceSet,
    /// The index of the edge that leads here.
    edge: u32,
}

impl Arrival {
    #[inline(always)]
    pub fn new(key: u64, holes: u8, left: PieceSet, edge: usize) -> Self {
        Self {
            word: u64::from(holes) << HOLE_SHIFT | key,
            left,
            edge: edge as u32,
        }
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        self.word & ((1 << HOLE_SHIFT) - 1)
    }

    #[inline(always)]
    pub fn holes(self) -> u8 {
        (self.word >> HOLE_SHIFT) as u8
    }
}

/// Leaves one of the `arrivals` at each outline, numbers those from `first`, and points `edges` at
/// them. Each gets the most holes and pieces that any way to it has to spare. A packing has no more,
/// so it is sound to leave out the moves that need more.
#[inline(always)]
pub fn merge(arrivals: &mut Vec<Arrival>, first: Outline, edges: &mut [Edge]) {
    const EMPTY: u32 = u32::MAX;
    let mut slots = vec![EMPTY; (3 * arrivals.len() / 2).next_power_of_two()];
    let (mask, mut count) = (slots.len() - 1, 0);
    for index in 0..arrivals.len() {
        let arrival = arrivals[index];
        let mut slot = FxBuildHasher.hash_one(arrival.key()) as usize & mask;
        // An empty slot is claimed for this arrival, which then finds itself there.
        arrivals[count] = arrival;
        let rank = loop {
            let rank = count.min(slots[slot] as usize);
            if arrivals[rank].key() == arrival.key() {
                break rank;
            }
            slot = (slot + 1) & mask;
        };
        slots[slot] = rank as u32;
        count += usize::from(rank == count);
        let kept = &mut arrivals[rank];
        (kept.word, kept.left) = (kept.word.max(arrival.word), kept.left | arrival.left);
        // No edge leads to the first outline.
        if let Some(edge) = edges.get_mut(arrival.edge as usize) {
            *edge = Edge::new(edge.label(), first + rank);
        }
    }
    arrivals.truncate(count);
}
