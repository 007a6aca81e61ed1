//! Finds the outlines of a board, a cell at a time.

use std::{array, mem};

use super::arrivals::{Arrival, BEATEN, merge};
use super::earnings::BYTES_TO_PRICE;
use super::graph::{Edge, FULL, Graph, HOLE, Label, NOWHERE, PINNED, Stage};
use super::pricing::Pricing;
use crate::CELLS;
use crate::solve::piece_set::PieceSet;
use crate::solve::stock::Placement;
use crate::solve::sweep::cells::ByCell;
use crate::solve::sweep::cpu::accelerated;
use crate::solve::sweep::node::WINDOW;
use crate::solve::sweep::scan::{FORBIDDEN, Scan, reach};

/// How many moves are worked on together.
const BATCH: usize = u64::BITS as usize;
/// Making this many edges takes as long as a sweep does for one position.
const EDGES_PER_POSITION: usize = 2;
/// The memory for each edge at the peak, with its share of what its outline needs to be priced.
const BYTES_PER_EDGE: usize = size_of::<Edge>() + BYTES_TO_PRICE / 3;
/// Outlines thin out over about this many rows before the end.
const THIN_ROWS: usize = 2;

/// A graph in the making.
pub struct Builder {
    scan: Scan,
    graph: Graph,
    /// For each cell that is still to come, the moves that have made it the first free one.
    arrivals: Box<ByCell<Vec<Arrival>>>,
    /// How many those are in all.
    waiting: usize,
}

/// What can be done at a cell.
struct Move {
    label: Label,
    /// The bits that it sets in a key.
    mask: u64,
    /// The pieces that can make it.
    pieces: PieceSet,
}

/// Moves that fit, side by side for vector instructions.
struct Batch {
    len: usize,
    keys: [u64; BATCH],
    lefts: [PieceSet; BATCH],
    holes: [u8; BATCH],
    labels: [u8; BATCH],
}

impl Builder {
    pub fn new(scan: Scan) -> Self {
        let (root, mut arrivals) = (scan.root, Box::new(array::from_fn(|_| Vec::new())));
        let key = root.filled & WINDOW | if scan.pin.is_none() { BEATEN } else { 0 };
        arrivals[usize::from(root.cell)].push(Arrival::new(key, root.holes, scan.pieces, 0));
        Self {
            scan,
            graph: Graph::default(),
            arrivals,
            waiting: 1,
        }
    }

    /// Goes on with a pin that is at least as hard.
    pub fn set_pin(&mut self, pin: Placement) {
        self.scan.set_pin(pin);
    }

    pub fn is_done(&self) -> bool {
        self.waiting == 0
    }

    /// It must be [done](Self::is_done).
    pub fn finish(self) -> Pricing {
        Pricing::new(self.scan, self.graph)
    }

    /// The cell whose outlines come next.
    fn cell(&self) -> usize {
        self.graph.stages.len() - 1
    }

    /// The free cells from there on, in pieces.
    fn pieces_ahead(&self) -> f64 {
        f64::from(self.scan.cells[self.cell()].free_ahead) / CELLS as f64
    }

    pub fn is_half_way(&self) -> bool {
        2.0 * self.pieces_ahead() <= self.scan.pieces.count() as f64
    }

    /// A guess at the work ahead, on the scale of a sweep's. A graph stops widening sooner, so the
    /// way ahead weighs less. The numbers were fitted to slow puzzles, and change no answer.
    pub fn outlook(&self) -> f64 {
        let pieces = self.scan.pieces.count() as f64;
        2.0 * self.waiting as f64 * self.pieces_ahead().powi(5) * pieces.powi(2)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.graph.edges[..]) + size_of::<Arrival>() * self.waiting
    }

    /// The memory that it needs beside that, for its next step.
    pub fn appetite(&self) -> usize {
        2 * size_of_val(&self.arrivals[self.cell()][..])
    }

    /// The most memory that it will need, if the graph stays as wide as its last row.
    pub fn peak_bytes(&self) -> usize {
        let (stride, edges) = (self.scan.stride as usize, self.graph.edges.len());
        let last_row = edges - self.graph.stages[self.cell().saturating_sub(stride)].edge;
        let cells = usize::from(self.scan.cells[self.cell()].free_ahead);
        let ahead = last_row * cells.saturating_sub(THIN_ROWS * (stride - 1)) / stride;
        (self.bytes() + self.appetite()).max(BYTES_PER_EDGE * (edges + ahead))
    }

    /// Makes the edges of the next cell's outlines, and adds what that cost to `work`.
    pub fn step(&mut self, work: &mut usize) {
        let (cell, first, before) = (self.cell(), self.graph.outlines(), self.graph.edges.len());
        let mut outlines = mem::take(&mut self.arrivals[cell]);
        self.waiting -= outlines.len();
        accelerated(
            #[inline(always)]
            || {
                merge(&mut outlines, first, &mut self.graph.edges);
                self.expand(cell, &outlines);
            },
        );
        let edge = self.graph.edges.len();
        self.graph.stages.push(Stage {
            outline: first + outlines.len(),
            edge,
        });
        *work += (edge - before) / EDGES_PER_POSITION;
    }

    #[inline(always)]
    fn expand(&mut self, cell: usize, outlines: &[Arrival]) {
        let moves = self.moves_at(cell);
        let mut batch = Batch {
            len: 0,
            keys: [0; _],
            lefts: [PieceSet::MAX; _],
            holes: [0; _],
            labels: [0; _],
        };
        for outline in outlines {
            let key = outline.key();
            let mut fitting = 0_u32;
            for (rank, it) in moves.iter().enumerate() {
                fitting |=
                    u32::from((key & it.mask == 0) & outline.left.intersects(it.pieces)) << rank;
            }
            if batch.len + fitting.count_ones() as usize >= BATCH {
                self.flush(&mut batch, cell);
            }
            while fitting != 0 {
                let it = &moves[fitting.trailing_zeros() as usize];
                fitting &= fitting - 1;
                batch.push(
                    it.label,
                    key | it.mask,
                    outline.left.without_one_of(it.pieces),
                    outline.holes(),
                );
            }
            batch.push(HOLE, key | 1, outline.left, outline.holes());
        }
        self.flush(&mut batch, cell);
    }

    fn moves_at(&self, cell: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        for (label, shape) in self.scan.shapes.iter().enumerate() {
            let (anchor, mask, pieces) = (shape.anchors[cell], shape.mask, shape.pieces);
            if anchor != FORBIDDEN {
                moves.push(Move {
                    label,
                    mask,
                    pieces,
                });
            }
            if (self.scan.pin).is_some_and(|pin| anchor | shape.unless_pinned < pin.anchor) {
                moves.push(Move {
                    label: PINNED,
                    mask: mask | BEATEN,
                    pieces,
                });
            }
        }
        moves
    }

    /// Empties the batch into edges.
    #[inline(always)]
    fn flush(&mut self, batch: &mut Batch, cell: usize) {
        let blocked = self.scan.cells[cell].blocked;
        let windows = batch.keys.map(|key| key & WINDOW | blocked);
        let unusable = unusable_cells(&self.scan, &windows, &batch.lefts);
        for index in 0..mem::take(&mut batch.len) {
            let (label, left) = (Label::from(batch.labels[index]), batch.lefts[index]);
            let lost = unusable[index].count_ones() as u8 + u8::from(label == HOLE);
            let beaten = batch.keys[index] & BEATEN;
            let next = self.settle(cell, windows[index] | unusable[index]);
            let (pinned, too_late) = self.scan.pinned;
            let may_beat = next.is_some_and(|(next, _)| next < too_late) & left.intersects(pinned);
            if (lost <= batch.holes[index]) & ((beaten != 0) | may_beat) {
                if let Some((next, window)) = next {
                    let (holes, edge) = (batch.holes[index] - lost, self.graph.edges.len());
                    self.arrivals[usize::from(next)].push(Arrival::new(
                        window | beaten,
                        holes,
                        left,
                        edge,
                    ));
                    self.waiting += 1;
                }
                // If it leads to an outline, it is pointed there once that has a number.
                self.graph.edges.push(Edge::new(label, FULL));
            } else if label == HOLE {
                self.graph.edges.push(Edge::new(label, NOWHERE));
            }
        }
    }

    /// The first free cell of a window that starts at `cell`, and the window from there. It is
    /// `None` if the board is full.
    #[inline(always)]
    fn settle(&self, cell: usize, filled: u64) -> Option<(u8, u64)> {
        let settled = filled.trailing_ones();
        let beyond = self.scan.cells.get(cell + settled as usize);
        let next = beyond.filter(|beyond| beyond.free_ahead > 0)?.next_free;
        let blocked = self.scan.cells[usize::from(next)].blocked;
        Some((next, (filled.unbounded_shr(settled) | blocked) & WINDOW))
    }
}

impl Batch {
    #[inline(always)]
    fn push(&mut self, label: Label, key: u64, left: PieceSet, holes: u8) {
        let index = self.len % BATCH;
        (self.labels[index], self.keys[index]) = (label as u8, key);
        (self.lefts[index], self.holes[index]) = (left, holes);
        self.len += 1;
    }
}

/// For each of `windows`, the free cells that no piece left can cover. They are holes, as in a sweep.
#[inline(always)]
fn unusable_cells(scan: &Scan, windows: &[u64; BATCH], lefts: &[PieceSet; BATCH]) -> [u64; BATCH] {
    let mut unusable = windows.map(|filled| !filled & WINDOW);
    for shape in &scan.shapes {
        let steps = shape.steps;
        for ((unusable, &filled), left) in unusable.iter_mut().zip(windows).zip(lefts) {
            let has_piece = left.intersects(shape.pieces);
            *unusable &= !if has_piece { reach(steps, filled) } else { 0 };
        }
    }
    unusable
}
