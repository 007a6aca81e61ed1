//! Whittles a graph down, a round at a time, until a search of it is quick.

use super::builder::Builder;
use super::digits::Digits;
use super::earnings::{BYTES_TO_PRICE, Earnings};
use super::graph::Graph;
use super::prices::Ascent;
use super::prune::{FEW_EDGES, pruned};
use super::search::{BYTES_TO_VISIT, search};
use super::tallies::{BYTES_PER_WORD, Tallies};
use super::terms::Terms;
use crate::solve::pool::Pool;
use crate::solve::question::{Question, Verdict};
use crate::solve::stock::Placement;
use crate::solve::sweep::scan::Scan;

/// Each this many rounds, one takes tallies and tries a search.
const ROUNDS_PER_TALLY: usize = 3;
/// The positions that the first search may look at.
const FIRST_BUDGET: usize = 2000;
/// It is not tried while the graph has more edges than this for each position of the budget.
const EDGES_PER_VISIT: usize = 64;
/// The tallies get this many words, over all edges, for each position of the budget.
const WORDS_PER_VISIT: usize = 400;
/// No outline gets more.
const MAX_WORDS: usize = 256;
/// Tallies that keep at most this percentage of the edges are taken again at once. Otherwise the
/// next get this many times the budget.
const GOOD_PERCENT: usize = 60;
const BUDGET_GROWTH: usize = 3;
/// Tallies that would keep more than this percentage are not worth pruning by.
const POOR_PERCENT: usize = 80;
/// Keeping an edge costs about this many times as much as pricing it. So prices prune a graph only
/// if few edges are kept, or after some rounds have failed at that.
const PRUNING_COST: usize = 12;
/// No round is taken while the graph has more edges than this for each unit of a turn's budget.
const EDGES_PER_BUDGET: usize = 12;

// A unit of work is the time that it takes to build an edge.
const EDGES_PRICED_PER_WORK: usize = 3;
const WORDS_PER_WORK: usize = 8;
const WORK_PER_VISIT: usize = 4;
/// What a unit adds to an outlook.
const OUTLOOK_PER_WORK: f64 = 2e7;

/// A finished graph, and the prices that have been tried on it.
pub struct Pricing {
    scan: Scan,
    terms: Terms,
    /// Those of the lenient question. A question's first round prunes by these, and so for later ones too.
    lenient_terms: Terms,
    graphs: Graphs,
    ascent: Ascent,
    effort: Effort,
}

struct Graphs {
    /// It has every packing that meets or beats the pin, so later questions start from it.
    whole: Graph,
    /// A part of that which has every packing that beats the pin.
    pinned: Option<Graph>,
}

impl Graphs {
    /// Takes a graph that has been `pruned` by `terms`.
    fn keep(&mut self, pruned: Graph, terms: &Terms) {
        match terms.pin {
            Some(_) => self.pinned = Some(pruned),
            None => self.whole = pruned,
        }
    }

    fn smallest(&self) -> &Graph {
        self.pinned.as_ref().unwrap_or(&self.whole)
    }
}

/// What a question has cost so far, and what it gets next.
struct Effort {
    work: usize,
    /// How often tallies have been taken, and the round that takes them next.
    tallies: usize,
    tally_round: usize,
    /// The positions that the next search may look at.
    budget: usize,
}

impl Effort {
    const FIRST: Self = Self {
        work: 0,
        tallies: 0,
        tally_round: ROUNDS_PER_TALLY,
        budget: FIRST_BUDGET,
    };
}

impl Pricing {
    /// `builder` must be done.
    pub fn new<const W: usize>(builder: Builder, question: Question<W>) -> Self {
        let (scan, whole) = builder.into_parts();
        Self {
            terms: Terms::new(&scan, question),
            lenient_terms: Terms::new(&scan, question.lenient()),
            ascent: Ascent::new(&scan, question.position.left),
            scan,
            graphs: Graphs {
                whole,
                pinned: None,
            },
            effort: Effort::FIRST,
        }
    }

    /// Goes on with `question`, whose position is that of the last or follows from it.
    pub fn ask<const W: usize>(&mut self, question: Question<W>) {
        let terms = Terms::new(&self.scan, question);
        if !terms.is_as_hard_as(&self.terms) {
            (self.graphs.pinned, self.effort) = (None, Effort::FIRST);
            self.ascent.restart(&self.scan, terms.left);
        }
        self.terms = terms;
        self.lenient_terms = Terms::new(&self.scan, question.lenient());
    }

    /// Whether the prices are still on their first try, which most often works.
    pub fn is_fresh(&self) -> bool {
        self.ascent.rounds + 1 < ROUNDS_PER_TALLY
    }

    /// Whether a round suits a turn with this `budget`. Until then a beam may make the pin harder,
    /// and a later question may have a far smaller graph of its own.
    pub fn is_due(&self, budget: usize) -> bool {
        self.graphs.smallest().edges() <= EDGES_PER_BUDGET * budget
    }

    /// A guess at the work ahead. It grows as rounds fail, so that other searches get a share.
    pub fn outlook(&self) -> f64 {
        OUTLOOK_PER_WORK
            * (self.graphs.smallest().edges() / EDGES_PRICED_PER_WORK + self.effort.work) as f64
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.graphs.whole.bytes() + self.graphs.pinned.as_ref().map_or(0, Graph::bytes)
    }

    /// The memory that it needs beside that, for its next step. Tallies make use of any more.
    pub fn appetite(&self) -> usize {
        let graph = self.graphs.smallest();
        let to_prune = if self.is_tally_due() {
            let to_search = usize::from(self.is_ripe()) * BYTES_TO_VISIT * self.effort.budget;
            BYTES_PER_WORD * graph.outlines() + graph.bytes() + to_search
        } else {
            graph.bytes().min(Graph::bytes_for(self.max_kept()))
        };
        BYTES_TO_PRICE * graph.outlines() + to_prune
    }

    fn is_tally_due(&self) -> bool {
        self.ascent.rounds + 1 >= self.effort.tally_round
    }

    fn is_ripe(&self) -> bool {
        self.graphs.smallest().edges() <= EDGES_PER_VISIT * self.effort.budget
    }

    /// The most edges that prices are worth pruning down to, in the next round.
    fn max_kept(&self) -> usize {
        FEW_EDGES + self.graphs.smallest().edges() * (self.ascent.rounds + 1) / PRUNING_COST
    }

    /// Tries one more set of prices, and adds what that cost to `work`.
    pub fn step(
        &mut self,
        pool: &Pool,
        spare_bytes: usize,
        work: &mut usize,
    ) -> Verdict<Vec<Placement>> {
        let before = self.effort.work;
        self.effort.work += self
            .graphs
            .smallest()
            .edges()
            .div_ceil(EDGES_PRICED_PER_WORK);
        let verdict = if self.is_tally_due() {
            self.tally_round(pool, spare_bytes)
        } else {
            self.price_round(pool)
        };
        *work += self.effort.work - before;
        verdict
    }

    /// Prunes by the prices.
    fn price_round(&mut self, pool: &Pool) -> Verdict<Vec<Placement>> {
        let (graph, max_kept) = (self.graphs.smallest(), self.max_kept());
        let is_lenient = self.ascent.rounds == 0;
        let terms = if is_lenient {
            &self.lenient_terms
        } else {
            &self.terms
        };
        let earnings = Earnings::new(graph, terms, self.ascent.prices(), pool);
        let Some(goal) = earnings.goal() else {
            return Verdict::Impossible;
        };
        self.ascent.adjust(earnings.best_path(goal));
        match pruned(graph, &earnings, max_kept, pool) {
            Some(pruned) if is_lenient => self.graphs.whole = pruned,
            Some(pruned) => self.graphs.keep(pruned, terms),
            None => {}
        }
        Verdict::Undecided
    }

    /// Searches by the prices and the tallies, and failing that prunes by the tallies.
    fn tally_round(&mut self, pool: &Pool, spare_bytes: usize) -> Verdict<Vec<Placement>> {
        let (graph, digits, is_ripe) = (
            self.graphs.smallest(),
            self.digits(spare_bytes),
            self.is_ripe(),
        );
        let (edges, effort) = (graph.edges(), &mut self.effort);
        let earnings = Earnings::new(graph, &self.terms, self.ascent.prices(), pool);
        let Some(goal) = earnings.goal() else {
            return Verdict::Impossible;
        };
        self.ascent.adjust(earnings.best_path(goal));
        effort.work += edges + edges * digits.words / WORDS_PER_WORK;
        effort.tallies += 1;
        let tallies = Tallies::new(graph, &self.terms, digits, pool);
        if !tallies.has(goal, tallies.total()) {
            return Verdict::Impossible;
        }
        if is_ripe {
            match search(&self.scan, &earnings, &tallies, goal, effort.budget) {
                Verdict::Undecided => effort.work += WORK_PER_VISIT * effort.budget,
                verdict => return verdict,
            }
        }
        if let Some(pruned) = pruned(graph, &tallies, edges * POOR_PERCENT / 100, pool) {
            self.graphs.keep(pruned, &self.terms);
        }
        if self.graphs.smallest().edges() > edges * GOOD_PERCENT / 100 {
            effort.tally_round = self.ascent.rounds + ROUNDS_PER_TALLY;
            effort.budget *= BUDGET_GROWTH;
        }
        Verdict::Undecided
    }

    /// As many as the budget and the memory allow.
    fn digits(&self, spare_bytes: usize) -> Digits {
        let graph = self.graphs.smallest();
        let for_time = WORDS_PER_VISIT * self.effort.budget / graph.edges().max(1);
        let for_memory =
            1 + spare_bytes.saturating_sub(self.appetite()) / (BYTES_PER_WORD * graph.outlines());
        let words = for_time.clamp(1, MAX_WORDS).min(for_memory);
        Digits::new(&self.scan, self.terms.left, words, self.effort.tallies)
    }
}
