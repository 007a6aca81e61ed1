//! Depth-first search, which settles most questions at once.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::hash::WordHash;
use super::position::Position;
use super::rules::tighten;
use super::stock::{Kind, Stock};
use super::{Packing, Verdict, memory};

/// Searches at most `fuel` positions. Thanks to `dead_ends`, another call takes up where it stopped.
pub(super) fn dive<const W: usize>(
    stock: &Stock<W>,
    position: Position<W>,
    dead_ends: &mut DeadEnds<W>,
    fuel: usize,
) -> Verdict {
    let mut dive = Dive {
        stock,
        dead_ends,
        fuel,
        untried: Vec::new(),
    };
    match &stock.pinned {
        // Placing it first keeps it out of the dead ends, which outlive the pin.
        Some(kind) => {
            dive.untried.extend(
                kind.fits(position.free)
                    .indices()
                    .map(|anchor| (kind, anchor)),
            );
            dive.try_each(position, 0)
        }
        None => dive.search(position),
    }
}

struct Dive<'a, const W: usize> {
    stock: &'a Stock<W>,
    dead_ends: &'a mut DeadEnds<W>,
    fuel: usize,
    /// The kinds and anchors to try, for all open positions in one stack.
    untried: Vec<(&'a Kind<W>, usize)>,
}

impl<const W: usize> Dive<'_, W> {
    /// Takes the cell with the fewest covers, and tries each of them, then a hole.
    fn search(&mut self, position: Position<W>) -> Verdict {
        if position.left.is_empty() {
            // The pinned piece's anchors are tried in order.
            return Verdict::Packed(Packing {
                placements: Vec::new(),
                is_earliest: true,
            });
        }
        if self.fuel == 0 {
            return Verdict::Undecided;
        }
        self.fuel -= 1;
        let Some((position, coverage)) = tighten(self.stock, position) else {
            return Verdict::Impossible;
        };
        if self.dead_ends.0.contains(&position) {
            return Verdict::Impossible;
        }
        let cell = coverage.scarcest().first().expect("a piece fits");
        let start = self.untried.len();
        for kind in self.stock.kinds_in(position.left) {
            for anchor in kind.fits_over(position.free, cell).indices() {
                self.untried.push((kind, anchor));
            }
        }
        // Spending the commonest shape first keeps a choice of shapes for the end.
        self.untried[start..].sort_by_key(|(kind, _)| Reverse(kind.count_in(position.left)));
        let mut verdict = self.try_each(position, start);
        if verdict == Verdict::Impossible && position.holes() > Some(0) {
            verdict = self.search(position.with_hole(cell));
        }
        if verdict == Verdict::Impossible {
            self.dead_ends.insert(position);
        }
        verdict
    }

    /// Tries the placements from `start` on, and takes them off the stack if all fail.
    fn try_each(&mut self, position: Position<W>, start: usize) -> Verdict {
        for index in start..self.untried.len() {
            let (kind, anchor) = self.untried[index];
            match self.search(position.after(kind, anchor)) {
                Verdict::Packed(mut packing) => {
                    packing.placements.push(kind.at(anchor));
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
#[derive(Default)]
pub(super) struct DeadEnds<const W: usize>(HashSet<Position<W>, WordHash>);

impl<const W: usize> DeadEnds<W> {
    fn insert(&mut self, position: Position<W>) {
        if self.0.len() * size_of::<Position<W>>() > memory::budget() / 10 {
            self.0.clear();
        }
        self.0.insert(position);
    }
}
