//! A search that keeps only the most promising boards of each layer. It finds tight packings far
//! sooner than a sweep, but cannot show that there is none.

mod nursery;
mod promise;

use std::{array, iter, mem};

use super::board::{Board, HOLE, Origin};
use super::breeder::Parents;
use super::cells::ByCell;
use super::scan::Scan;
use crate::solve::question::earliest;
use crate::solve::stock::Placement;
use nursery::Nursery;

/// The most memory that a beam takes for each unit of its width.
pub const BEAM_BYTES: usize = 1000;
/// How many of the packings that a beam ends with are compared by how far they beat the pin.
const FINALISTS: usize = 64;

/// A packing, if it finds one with `width` boards in a layer before it `is_needless`.
pub fn beam_search(
    scan: &Scan,
    width: usize,
    is_needless: impl Fn() -> bool,
) -> Option<Vec<Placement>> {
    let mut beam = Beam::new(scan, width);
    for _ in 0..scan.pieces.count() {
        if is_needless() {
            return None;
        }
        beam.step();
    }
    beam.best_packing()
}

struct Beam<'a> {
    scan: &'a Scan,
    width: usize,
    /// The boards that have the same number of pieces placed, by their first free cell.
    layer: Box<ByCell<Vec<Board>>>,
    /// The score that it took to get into the layer.
    cut: u16,
    /// The origin and the first free cell of each board that has had children, by its source.
    trail: Vec<(Origin, u8)>,
    nursery: Nursery<'a>,
}

impl<'a> Beam<'a> {
    fn new(scan: &'a Scan, width: usize) -> Self {
        let mut layer: Box<ByCell<Vec<Board>>> = Box::new(array::from_fn(|_| Vec::new()));
        layer[usize::from(scan.root.cell)].push(Board::root(scan));
        Self {
            scan,
            width,
            layer,
            cut: 0,
            trail: Vec::with_capacity(2 * width * scan.pieces.count()),
            nursery: Nursery::new(scan, width),
        }
    }

    /// Places one more piece. A board with one more hole joins the layer on the way, if it makes
    /// the cut, until that has twice the width.
    fn step(&mut self) {
        let mut room = self.width;
        for cell in 0..self.layer.len() {
            let boards = mem::take(&mut self.layer[cell]);
            if boards.is_empty() {
                continue;
            }
            let parents = Parents {
                cell,
                boards: &boards,
                first: self.trail.len(),
            };
            self.trail
                .extend(boards.iter().map(|board| (board.origin(), cell as u8)));
            let placed = self.nursery.candidates.len();
            self.nursery.add(parents, &[HOLE], self.cut);
            for holed in self.nursery.candidates.drain(placed..).take(room) {
                room -= 1;
                self.layer[usize::from(holed.cell)].push(holed.board);
            }
            self.nursery.add(parents, &self.scan.labels_at(cell), 0);
        }
        self.cut = self.nursery.keep_best(self.width);
        for candidate in self.nursery.candidates.drain(..) {
            self.layer[usize::from(candidate.cell)].push(candidate.board);
        }
    }

    /// Of the packings in the last layer, one that beats the pin by much.
    fn best_packing(&self) -> Option<Vec<Placement>> {
        let packings = self
            .layer
            .iter()
            .flatten()
            .take(FINALISTS)
            .map(|board| self.placements(board.origin()));
        packings.min_by_key(|packing| self.scan.pin.map(|pin| earliest(packing, pin.shape).anchor))
    }

    fn placements(&self, last: Origin) -> Vec<Placement> {
        let before = |origin: &Origin| (origin.source() > 0).then(|| self.trail[origin.source()].0);
        let placements = iter::successors(Some(last), before).filter_map(|origin| {
            let (shape, (_, cell)) = (
                self.scan.shapes.get(origin.label())?,
                self.trail[origin.source()],
            );
            Some(Placement {
                shape: shape.number,
                anchor: shape.anchors[usize::from(cell)],
            })
        });
        placements.collect()
    }
}
