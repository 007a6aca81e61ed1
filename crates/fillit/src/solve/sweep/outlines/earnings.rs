//! Rules out the edges of a graph that earn too little.
//!
//! Whatever the prices, a packing's path earns exactly the price of all the pieces. So it is sound
//! to drop an edge if no path through it earns as much. The loops here have no branches, which
//! would be taken at random.

use std::hint::select_unpredictable;

use super::graph::{ByLabel, Edge, FULL, Graph, HOLE, LABELS, NOWHERE, START, Stage};
use super::prices::Prices;

/// What a path to nowhere earns. No path has moves enough to bring it up to 0.
const NOTHING: i16 = -30_000;
/// The memory that the methods here need for each outline.
pub const BYTES_TO_PRICE: usize = size_of::<i16>() + size_of::<i32>();

impl Graph {
    /// For each outline, the most that a path from there to the end earns.
    pub fn earnings(&self, prices: &Prices) -> Vec<i16> {
        let mut earnings = vec![NOTHING; self.outlines()];
        earnings[FULL] = 0;
        let (mut from, mut most) = (self.outlines(), NOTHING);
        for edge in self.edges.iter().rev() {
            from -= usize::from(edge.is_last());
            let earned = prices.of[edge.label()] + earnings[edge.to()];
            most = earned.max(select_unpredictable(edge.is_last(), NOTHING, most));
            earnings[from] = most;
        }
        earnings
    }

    /// How often the path that earns most makes each move.
    pub fn best_path(&self, prices: &Prices, earnings: &[i16]) -> ByLabel<f32> {
        let (mut counts, mut at) = ([0.0; LABELS], START);
        let earned = |edge: &&Edge| prices.of[edge.label()] + earnings[edge.to()];
        while at >= START
            && let Some(best) = self.edges_of(at).iter().max_by_key(earned)
        {
            counts[best.label()] += 1.0;
            at = best.to();
        }
        counts
    }

    /// Keeps only the edges of the paths that earn enough, of which there must be one.
    pub fn prune(&mut self, prices: &Prices, earnings: &[i16]) {
        let (nothing, total) = (i32::from(NOTHING), i32::from(prices.total));
        // For an outline ahead, the most that a path to it earns. For one behind, its new number.
        let mut notes = vec![nothing; self.outlines()];
        notes[START] = 0;
        let (mut from, mut index, mut has_edge) = (START, 0, false);
        let mut kept = Stage {
            outline: START,
            edge: 0,
        };
        for stage in &mut self.stages {
            while index < stage.edge {
                let edge = self.edges[index];
                let earned = notes[from] + i32::from(prices.of[edge.label()]);
                let is_kept = earned + i32::from(earnings[edge.to()]) >= total;
                notes[edge.to()] =
                    notes[edge.to()].max(select_unpredictable(is_kept, earned, nothing));
                notes[select_unpredictable(edge.is_last(), from, FULL)] = kept.outline as i32;
                self.edges[kept.edge] =
                    select_unpredictable(is_kept, edge, Edge::new(HOLE, NOWHERE));
                let ends_kept = edge.is_last() & (has_edge | is_kept);
                has_edge = !edge.is_last() & (has_edge | is_kept);
                kept.edge += usize::from(is_kept | ends_kept);
                kept.outline += usize::from(ends_kept);
                from += usize::from(edge.is_last());
                index += 1;
            }
            *stage = kept;
        }
        self.edges.truncate(kept.edge);
        self.edges.shrink_to_fit();
        (notes[NOWHERE], notes[FULL]) = (NOWHERE as i32, FULL as i32);
        for edge in &mut self.edges {
            *edge = Edge::new(edge.label(), notes[edge.to()] as usize);
        }
    }
}
