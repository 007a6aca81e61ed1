//! Depth-first search, which settles most questions at once.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::position::Position;
use super::question::{Question, Verdict};
use super::rules::tighten;
use super::stock::{Placement, Shape, Stock};

/// Searches at most `budget` positions. With a pin, a packing is one that beats it by most.
pub(super) fn search<const W: usize>(
    question: Question<W>,
    dead_ends: &mut DeadEnds<W>,
    budget: usize,
) -> Verdict<Vec<Placement>> {
    let mut search = Search {
        stock: question.stock,
        dead_ends,
        budget,
        untried: Vec::new(),
    };
    match question.pin {
        // Meeting the pin first keeps it out of the dead ends, which outlive it.
        Some(pin) => {
            let shape = question.stock.shape(pin.shape);
            let anchors = question.anchors_before(pin).indices();
            search.untried.extend(anchors.map(|anchor| (shape, anchor)));
            search.try_each(question.position, 0)
        }
        None => search.visit(question.position),
    }
}

struct Search<'a, const W: usize> {
    stock: &'a Stock<W>,
    dead_ends: &'a mut DeadEnds<W>,
    budget: usize,
    /// The shapes and anchors to try, for all open positions in one stack.
    untried: Vec<(&'a Shape<W>, usize)>,
}

impl<const W: usize> Search<'_, W> {
    /// Takes the cell with the fewest covers, and tries each of them, then a hole.
    fn visit(&mut self, position: Position<W>) -> Verdict<Vec<Placement>> {
        if position.left.is_empty() {
            return Verdict::Packed(Vec::new());
        }
        if self.budget == 0 {
            return Verdict::Undecided;
        }
        self.budget -= 1;
        let Some((position, coverage)) = tighten(self.stock, position) else {
            return Verdict::Impossible;
        };
        if self.dead_ends.contains(&position) {
            return Verdict::Impossible;
        }
        let cell = coverage.scarcest().first().expect("a piece fits");
        let start = self.untried.len();
        for shape in self.stock.shapes_in(position.left) {
            for anchor in shape.fits_over(position.free, cell).indices() {
                self.untried.push((shape, anchor));
            }
        }
        // Spending the commonest shape first keeps a choice of shapes for the end.
        self.untried[start..].sort_by_key(|(shape, _)| Reverse(shape.count_in(position.left)));
        let mut verdict = self.try_each(position, start);
        if verdict == Verdict::Impossible && position.holes() > Some(0) {
            verdict = self.visit(position.with_hole(cell));
        }
        if verdict == Verdict::Impossible {
            self.dead_ends.insert(position);
        }
        verdict
    }

    /// Tries the placements from `start` on, and takes them off the stack if all fail.
    fn try_each(&mut self, position: Position<W>, start: usize) -> Verdict<Vec<Placement>> {
        for index in start..self.untried.len() {
            let (shape, anchor) = self.untried[index];
            match self.visit(position.after(shape, anchor)) {
                Verdict::Packed(mut packing) => {
                    packing.push(shape.at(anchor));
                    return Verdict::Packed(packing);
                }
                Verdict::Undecided => return Verdict::Undecided,
                Verdict::Impossible => {}
            }
        }
        self.untried.truncate(start);
        Verdict::Impossible
    }
}

/// Positions known to have no packing. They stay so as pieces are fixed, since that only takes
/// allowed anchors away.
pub(super) type DeadEnds<const W: usize> = FxHashSet<Position<W>>;
