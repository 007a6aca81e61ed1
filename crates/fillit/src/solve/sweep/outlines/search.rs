//! Looks for a path through a graph that uses exactly the pieces of the puzzle.

use rustc_hash::FxHashSet;

use super::earnings::Earnings;
use super::graph::{Graph, STAGES};
use super::tallies::Tallies;
use super::terms::Role;
use crate::solve::piece_set::PieceSet;
use crate::solve::question::Verdict;
use crate::solve::stock::Placement;
use crate::solve::sweep::board::Origin;
use crate::solve::sweep::scan::Scan;

/// The most memory that a position takes, in a table that is just growing.
pub const BYTES_TO_VISIT: usize = 48;

/// Searches depth first, back from `goal`, through at most `budget` positions.
pub fn search(
    scan: &Scan,
    earnings: &Earnings,
    tallies: &Tallies,
    goal: usize,
    budget: usize,
) -> Verdict<Vec<Placement>> {
    let mut search = Search {
        tallies,
        scan,
        earnings,
        incoming: Incoming::new(earnings.graph),
        seen: FxHashSet::default(),
        budget,
    };
    let terms = earnings.terms;
    let start = State {
        outline: goal as u32,
        left: terms.left,
        must_beat: terms.pin.is_some(),
    };
    search.visit(start, earnings.prices.total, tallies.total())
}

/// What the path to an outline has to do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    outline: u32,
    left: PieceSet,
    must_beat: bool,
}

/// A graph's edges, sorted by the outlines that they lead to.
struct Incoming {
    origins: Vec<Origin>,
    /// Where those of each outline start, and where the last end.
    bounds: Vec<u32>,
}

impl Incoming {
    fn new(graph: &Graph) -> Self {
        let blocks = || (0..STAGES).flat_map(|cell| graph.blocks(cell));
        let mut bounds = vec![0; graph.outlines() + 1];
        for (first, block) in blocks() {
            for edge in &block.edges {
                bounds[first + edge.to as usize] += 1;
            }
        }
        for outline in 0..graph.outlines() {
            bounds[outline + 1] += bounds[outline];
        }
        let mut origins = vec![Origin::default(); graph.edges()];
        for (first, block) in blocks() {
            for edge in &block.edges {
                let bound = &mut bounds[first + edge.to as usize];
                *bound -= 1;
                origins[*bound as usize] = edge.from;
            }
        }
        Self { origins, bounds }
    }
}

struct Search<'a> {
    scan: &'a Scan,
    earnings: &'a Earnings<'a>,
    tallies: &'a Tallies<'a>,
    incoming: Incoming,
    seen: FxHashSet<State>,
    budget: usize,
}

impl Search<'_> {
    /// The pieces left are worth `owed`, and have `tally`.
    fn visit(&mut self, state: State, owed: i16, tally: usize) -> Verdict<Vec<Placement>> {
        let outline = state.outline as usize;
        if outline == 0 && state.left.is_empty() && !state.must_beat {
            return Verdict::Packed(Vec::new());
        }
        if !self.seen.insert(state) {
            return Verdict::Impossible;
        }
        if self.seen.len() > self.budget {
            return Verdict::Undecided;
        }
        let Earnings {
            graph,
            terms,
            prices,
            ..
        } = self.earnings;
        for index in self.incoming.bounds[outline]..self.incoming.bounds[outline + 1] {
            let origin = self.incoming.origins[index as usize];
            if self.earnings.through(origin, state.must_beat) < owed {
                continue;
            }
            let mut next = State {
                outline: graph.number(origin) as u32,
                ..state
            };
            let (mut placement, mut owed, mut tally) = (None, owed, tally);
            if let Role::Places { beats_pin } = terms.role(origin) {
                let shape = &self.scan.shapes[origin.label()];
                if !state.left.intersects(shape.pieces) {
                    continue;
                }
                next.left = state.left.without_one_of(shape.pieces);
                next.must_beat &= !beats_pin;
                owed -= prices.of[origin.label()];
                tally -= self.tallies.weight(origin.label());
                placement = Some(Placement {
                    shape: shape.number,
                    anchor: shape.anchors[origin.cell()],
                });
            }
            if !self.tallies.has(next.outline as usize, tally) {
                continue;
            }
            match self.visit(next, owed, tally) {
                Verdict::Impossible => {}
                Verdict::Undecided => return Verdict::Undecided,
                Verdict::Packed(mut packing) => {
                    packing.extend(placement);
                    return Verdict::Packed(packing);
                }
            }
        }
        Verdict::Impossible
    }
}
