//! Whittles a graph down, a round at a time, until a search of it is quick.

use super::earnings::BYTES_TO_PRICE;
use super::graph::{Edge, Graph, NOWHERE, PINNED, START};
use super::prices::Ascent;
use super::search::{BYTES_TO_VISIT, search};
use crate::solve::question::Verdict;
use crate::solve::stock::Placement;
use crate::solve::sweep::scan::Scan;

/// A search is tried after each this many rounds, with twice the budget of the last.
const ROUNDS_PER_SEARCH: usize = 4;
const FIRST_BUDGET: usize = 2000;
/// It is not tried while the graph has more edges than this for each position of the budget.
const EDGES_PER_VISIT: usize = 50;
/// A round over this many edges takes as long as a sweep does for one position.
const EDGES_PER_POSITION: usize = 6;

/// A finished graph, and the prices that have been tried on it.
pub struct Pricing {
    scan: Scan,
    graph: Graph,
    ascent: Ascent,
    /// The positions that the next search may look at.
    budget: usize,
}

impl Pricing {
    pub(super) fn new(scan: Scan, graph: Graph) -> Self {
        let ascent = Ascent::new(&scan);
        let mut pricing = Self {
            scan,
            graph,
            ascent,
            budget: FIRST_BUDGET,
        };
        pricing.cut_moves_past_the_pin();
        pricing
    }

    /// Goes on with a pin that is at least as hard.
    pub fn set_pin(&mut self, pin: Placement) {
        if self.scan.pin != Some(pin) {
            self.scan.set_pin(pin);
            self.cut_moves_past_the_pin();
        }
    }

    /// A packing that has a piece there, and beats the pin with another, is still a path: each
    /// [`PINNED`] move has a plain twin.
    fn cut_moves_past_the_pin(&mut self) {
        let (Some(pin), Some(rank)) = (self.scan.pin, self.scan.pinned_rank()) else {
            return;
        };
        let stages = self
            .graph
            .stages
            .windows(2)
            .zip(self.scan.shapes[rank].anchors);
        for (stage, _) in stages.filter(|&(_, anchor)| anchor >= pin.anchor) {
            let edges = self.graph.edges[stage[0].edge..stage[1].edge].iter_mut();
            for edge in edges.filter(|edge| edge.label() == PINNED) {
                *edge = Edge::new(PINNED, NOWHERE);
            }
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.graph.edges[..])
    }

    /// The memory that it needs beside that, for its next step.
    pub fn appetite(&self) -> usize {
        let outlines = self.graph.outlines();
        let to_search = BYTES_TO_VISIT * self.budget + size_of::<&[Edge]>() * outlines;
        BYTES_TO_PRICE * outlines + usize::from(self.is_ripe()) * to_search
    }

    fn is_ripe(&self) -> bool {
        self.graph.edges.len() <= EDGES_PER_VISIT * self.budget
    }

    /// Tries one more set of prices, and adds what that cost to `work`.
    pub fn step(&mut self, work: &mut usize) -> Verdict<Vec<Placement>> {
        let prices = self.ascent.prices();
        let earnings = self.graph.earnings(&prices);
        *work += self.graph.edges.len().div_ceil(EDGES_PER_POSITION);
        if earnings[START] < prices.total {
            return Verdict::Impossible;
        }
        self.ascent.adjust(self.graph.best_path(&prices, &earnings));
        if self.ascent.rounds.is_multiple_of(ROUNDS_PER_SEARCH) {
            if self.is_ripe() {
                match search(&self.scan, &self.graph, &prices, &earnings, self.budget) {
                    Verdict::Undecided => *work += self.budget,
                    verdict => return verdict,
                }
            }
            self.budget *= 2;
        }
        self.graph.prune(&prices, &earnings);
        Verdict::Undecided
    }
}
