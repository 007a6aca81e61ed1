//! Whittles a graph down, a round at a time, until a search of it is quick.

use super::earnings::{BYTES_TO_PRICE, Earnings};
use super::graph::{Edge, Graph};
use super::prices::Ascent;
use super::search::{BYTES_TO_VISIT, search};
use super::terms::Terms;
use crate::solve::pool::Pool;
use crate::solve::question::{Question, Verdict};
use crate::solve::stock::Placement;
use crate::solve::sweep::scan::Scan;

/// A search is tried after each this many rounds, with twice the budget of the last.
const ROUNDS_PER_SEARCH: usize = 4;
const FIRST_BUDGET: usize = 2000;
/// It is not tried while the graph has more edges than this for each position of the budget.
const EDGES_PER_VISIT: usize = 50;
/// A search's position takes this many times as long as a sweep's.
const WORK_PER_VISIT: usize = 2;
/// A round over this many edges takes as long as a sweep does for one position.
const EDGES_PER_POSITION: usize = 4;
/// Keeping an edge costs about this many times as much as pricing it. So a graph is pruned only if
/// few edges are kept, or after some rounds have failed at that.
const PRUNING_COST: usize = 12;
/// So many edges are always worth keeping.
const FEW_EDGES: usize = 20_000;
/// What a position of work adds to an outlook, on the scale of a sweep's.
const OUTLOOK_PER_POSITION: f64 = 3e7;

/// A finished graph, and the prices that have been tried on it.
pub struct Pricing {
    scan: Scan,
    terms: Terms,
    /// It has every packing of the position, so later questions start from it.
    graph: Graph,
    /// A part of that which has every packing that beats the pin.
    pinned: Option<Graph>,
    ascent: Ascent,
    /// The positions that the next search may look at.
    budget: usize,
    work: usize,
}

impl Pricing {
    pub(super) fn new<const W: usize>(scan: Scan, graph: Graph, question: Question<W>) -> Self {
        Self {
            terms: Terms::new(&scan, question),
            ascent: Ascent::new(&scan, question.position.left),
            scan,
            graph,
            pinned: None,
            budget: FIRST_BUDGET,
            work: 0,
        }
    }

    /// Goes on with `question`, whose position is that of the last or follows from it.
    pub fn ask<const W: usize>(&mut self, question: Question<W>) {
        let terms = Terms::new(&self.scan, question);
        if !terms.is_as_hard_as(&self.terms) {
            (self.pinned, self.budget, self.work) = (None, FIRST_BUDGET, 0);
            self.ascent.restart(&self.scan, terms.left);
        }
        self.terms = terms;
    }

    /// What this question has cost so far.
    pub fn work(&self) -> usize {
        self.work
    }

    /// A guess at the work ahead. It grows as rounds fail, so that other searches get a share.
    pub fn outlook(&self) -> f64 {
        OUTLOOK_PER_POSITION * (self.current().edges() / EDGES_PER_POSITION + self.work) as f64
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.graph.bytes() + self.pinned.as_ref().map_or(0, Graph::bytes)
    }

    /// The memory that it needs beside that, for its next step.
    pub fn appetite(&self) -> usize {
        let graph = self.current();
        let to_search = BYTES_TO_VISIT * self.budget + graph.bytes();
        let to_prune = size_of::<Edge>() * self.max_kept().min(graph.edges());
        BYTES_TO_PRICE * graph.outlines() + to_prune.max(usize::from(self.is_ripe()) * to_search)
    }

    fn current(&self) -> &Graph {
        self.pinned.as_ref().unwrap_or(&self.graph)
    }

    fn is_ripe(&self) -> bool {
        self.current().edges() <= EDGES_PER_VISIT * self.budget
    }

    /// The most edges that are worth pruning down to, in the next round.
    fn max_kept(&self) -> usize {
        FEW_EDGES + self.current().edges() * (self.ascent.rounds + 1) / PRUNING_COST
    }

    /// Tries one more set of prices, and adds what that cost to `work`.
    pub fn step(&mut self, pool: &Pool, work: &mut usize) -> Verdict<Vec<Placement>> {
        let before = self.work;
        let verdict = self.round(pool);
        *work += self.work - before;
        verdict
    }

    fn round(&mut self, pool: &Pool) -> Verdict<Vec<Placement>> {
        let (is_ripe, max_kept) = (self.is_ripe(), self.max_kept());
        // A question's first round prunes for later questions too, and so must ignore the pin.
        let must_beat = self.terms.pin.is_some() && self.ascent.rounds > 0;
        let graph = self.pinned.as_ref().unwrap_or(&self.graph);
        self.work += graph.edges().div_ceil(EDGES_PER_POSITION);
        let earnings = Earnings::new(graph, &self.terms, self.ascent.prices(), pool);
        let Some(goal) = earnings.goal() else {
            return Verdict::Impossible;
        };
        self.ascent.adjust(earnings.best_path(goal));
        if self.ascent.rounds.is_multiple_of(ROUNDS_PER_SEARCH) {
            if is_ripe {
                match search(&self.scan, &earnings, goal, self.budget) {
                    Verdict::Undecided => self.work += WORK_PER_VISIT * self.budget,
                    verdict => return verdict,
                }
            }
            self.budget *= 2;
        }
        match earnings.pruned(goal, must_beat, max_kept, pool) {
            Some(pruned) if must_beat => self.pinned = Some(pruned),
            Some(pruned) => self.graph = pruned,
            None => {}
        }
        Verdict::Undecided
    }
}
