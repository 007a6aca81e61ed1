//! Looks for a path through a graph that uses exactly the pieces of the puzzle.

use rustc_hash::FxHashSet;

use super::graph::{Edge, FULL, Graph, Label, Outline, PINNED, START};
use super::prices::Prices;
use crate::solve::piece_set::PieceSet;
use crate::solve::question::Verdict;
use crate::solve::stock::Placement;
use crate::solve::sweep::scan::{Scan, ScanShape};

/// The most memory that a position takes, in a table that is just growing.
pub const BYTES_TO_VISIT: usize = 32;

/// Searches depth first, through at most `budget` positions.
pub fn search(
    scan: &Scan,
    graph: &Graph,
    prices: &Prices,
    earnings: &[i16],
    budget: usize,
) -> Verdict<Vec<Placement>> {
    let mut search = Search {
        scan,
        graph,
        lists: graph.lists_from(0).collect(),
        prices,
        earnings,
        seen: FxHashSet::default(),
        budget,
    };
    search.visit(START, scan.pieces, prices.total)
}

struct Search<'a> {
    scan: &'a Scan,
    graph: &'a Graph,
    /// The edges of each outline, from [`START`] on.
    lists: Vec<&'a [Edge]>,
    prices: &'a Prices,
    earnings: &'a [i16],
    seen: FxHashSet<(u32, PieceSet)>,
    budget: usize,
}

impl<'a> Search<'a> {
    /// The pieces `left` are worth `owed`.
    fn visit(&mut self, at: Outline, left: PieceSet, owed: i16) -> Verdict<Vec<Placement>> {
        if at == FULL && left.is_empty() {
            return Verdict::Packed(Vec::new());
        }
        if at < START || self.earnings[at] < owed || !self.seen.insert((at as u32, left)) {
            return Verdict::Impossible;
        }
        if self.seen.len() > self.budget {
            return Verdict::Undecided;
        }
        for edge in self.lists[at - START] {
            let shape = self.shape(edge.label());
            let left = match shape {
                Some(shape) if !left.intersects(shape.pieces) => continue,
                Some(shape) => left.without_one_of(shape.pieces),
                None => left,
            };
            match self.visit(edge.to(), left, owed - self.prices.of[edge.label()]) {
                Verdict::Impossible => {}
                Verdict::Undecided => return Verdict::Undecided,
                Verdict::Packed(mut packing) => {
                    packing.extend(shape.map(|shape| Placement {
                        shape: shape.number,
                        anchor: shape.anchors[self.graph.cell_of(at)],
                    }));
                    return Verdict::Packed(packing);
                }
            }
        }
        Verdict::Impossible
    }

    /// The shape that a move places. A hole has none.
    fn shape(&self, label: Label) -> Option<&'a ScanShape> {
        let rank = if label == PINNED {
            self.scan.pinned_rank()?
        } else {
            label
        };
        self.scan.shapes.get(rank)
    }
}
