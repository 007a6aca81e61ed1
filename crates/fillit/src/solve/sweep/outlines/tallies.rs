//! Which numbers of pieces the paths to each outline can have.
//!
//! Prices cannot rule out a mean of two paths, though a board that takes many of one shape or many of
//! another need not take half of each.
//!
//! A *tally* says how many pieces a path places of each of some shapes, the *counted* ones. It is a
//! number with a digit for each, so a set of tallies is a row of bits, and a move shifts them all at once.
//!
//! It is sound to give up on an outline that lacks the tally of the pieces left, since a path to it
//! with just those pieces would have that tally.

use fearless_simd::{Level, dispatch};

use super::digits::{Digits, WORD};
use super::graph::{Block, Graph};
use super::prune::Sieve;
use super::terms::{Role, Terms};
use crate::solve::pool::Pool;
use crate::solve::sweep::board::{HOLE, Label, Origin};

/// The memory for each word of an outline's set, with its share of those that pruning needs.
pub const BYTES_PER_WORD: usize = 12;

/// A set of tallies for each outline of a graph.
pub struct Tallies<'a> {
    graph: &'a Graph,
    terms: &'a Terms,
    digits: Digits,
    /// The sets, one after another.
    sets: Vec<u64>,
}

impl<'a> Tallies<'a> {
    pub fn new(graph: &'a Graph, terms: &'a Terms, digits: Digits, pool: &Pool) -> Self {
        let words = digits.words;
        let mut sets = vec![0; words * graph.outlines()];
        sets[0] = 1;
        graph.pass_forward(&mut sets, words, pool, |block, earlier, sets| {
            dispatch!(Level::new(), _ => follow(block, graph, terms, &digits, earlier, sets));
        });
        Self {
            graph,
            terms,
            digits,
            sets,
        }
    }

    /// The tally of all the pieces left.
    pub fn total(&self) -> usize {
        self.digits.total
    }

    /// What a piece of `label` adds to a tally.
    pub fn weight(&self, label: Label) -> usize {
        self.digits.weights[label]
    }

    /// Hands `sink` the words of the tallies at `origin` that its move turns into one that is `needed`.
    #[inline(always)]
    fn meet(&self, origin: Origin, needed: &[u64], sink: impl FnMut(usize, u64)) {
        if let Some(label) = counted_as(self.terms, origin) {
            let set = &self.sets[self.graph.number(origin) * self.digits.words..];
            self.digits.leading_to(needed, set, label, sink);
        }
    }

    /// Whether some path to `outline` has `tally`.
    pub fn has(&self, outline: usize, tally: usize) -> bool {
        self.sets[outline * self.digits.words + tally / WORD] >> (tally % WORD) & 1 == 1
    }
}

/// A row has the tallies that a path to an outline needs, to end with all the pieces.
impl Sieve for Tallies<'_> {
    type Word = u64;
    const NONE: u64 = 0;

    fn at_goal(&self) -> Vec<u64> {
        let mut row = vec![0; self.digits.words];
        row[self.total() / WORD] = 1 << (self.total() % WORD);
        row
    }

    #[inline(always)]
    fn passes(&self, origin: Origin, ahead: &[u64]) -> bool {
        let mut any = 0;
        self.meet(origin, ahead, |_, bits| any |= bits);
        any != 0
    }

    #[inline(always)]
    fn extend(&self, row: &mut [u64], origin: Origin, ahead: &[u64]) {
        self.meet(origin, ahead, |word, bits| row[word] |= bits);
    }
}

/// The label whose weight a move has, unless it is barred.
#[inline(always)]
fn counted_as(terms: &Terms, origin: Origin) -> Option<Label> {
    match terms.role(origin) {
        Role::Barred => None,
        Role::Idle => Some(HOLE),
        Role::Places { .. } => Some(origin.label()),
    }
}

/// Fills the `sets` of a block's outlines from those of the `earlier` stages.
#[inline(always)]
fn follow(
    block: &Block,
    graph: &Graph,
    terms: &Terms,
    digits: &Digits,
    earlier: &[u64],
    sets: &mut [u64],
) {
    let words = digits.words;
    for edge in &block.edges {
        let Some(label) = counted_as(terms, edge.from) else {
            continue;
        };
        let set = &mut sets[usize::from(edge.to) * words..][..words];
        digits.extend(
            set,
            &earlier[graph.number(edge.from) * words..][..words],
            label,
        );
    }
}
