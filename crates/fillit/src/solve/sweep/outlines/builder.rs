//! Finds the outlines of a board, a cell at a time.

use std::cell::RefCell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{array, mem};

use fearless_simd::dispatch;

use super::arrivals::{Inbox, Outbox, Parcel, SHARDS};
use super::earnings::BYTES_TO_PRICE;
use super::graph::{Block, Edge, Graph, RANKS, Rank, STAGES};
use crate::CELLS;
use crate::solve::pool::Pool;
use crate::solve::stock::Placement;
use crate::solve::sweep::board::Board;
use crate::solve::sweep::breeder::Parents;
use crate::solve::sweep::cells::ByCell;
use crate::solve::sweep::scan::Scan;

/// How many arrivals a thread takes at a time, unless one shard has more. In tests it is so few that
/// small puzzles are shared out too.
const JOB_ARRIVALS: usize = if cfg!(test) { 32 } else { 2048 };
/// The memory for each edge at the peak, with its share of what its outline needs to be priced.
const BYTES_PER_EDGE: usize = size_of::<Edge>() + BYTES_TO_PRICE / 2;
/// Outlines thin out over about this many rows before the end.
const THIN_ROWS: usize = 2;

thread_local! {
    /// Most jobs are too short to pay for buffers of their own.
    static BOXES: RefCell<(Inbox, Outbox)> = RefCell::default();
}

/// A graph in the making. Its scan is that of a [lenient](crate::solve::question::Question::lenient)
/// question, so that it serves later ones too.
pub struct Builder {
    scan: Scan,
    graph: Graph,
    /// For each cell that is still to come, the moves that have made it the first free one.
    parcels: Box<ByCell<Vec<Parcel>>>,
    /// How many those are in all.
    waiting: usize,
}

impl Builder {
    pub fn new(scan: Scan) -> Self {
        let root = scan.root;
        let start = Board::root(&scan);
        let mut builder = Self {
            scan,
            graph: Graph::default(),
            parcels: Box::new(array::from_fn(|_| Vec::new())),
            waiting: 0,
        };
        (0..root.cell).for_each(|_| builder.graph.push(Vec::new()));
        let block = Block {
            outlines: 1,
            edges: Vec::new(),
        };
        let sent = BOXES.with_borrow_mut(|(_, outbox)| builder.send(outbox, 0, &[start]));
        builder.close_stage(vec![block], sent);
        builder
    }

    /// Goes on with a pin that is at least as hard. Moves that were made before stay.
    pub fn set_pin(&mut self, pin: Placement) {
        self.scan.set_pin(pin);
    }

    pub fn is_done(&self) -> bool {
        self.cell() == STAGES
    }

    /// It must be [done](Self::is_done).
    pub(super) fn into_parts(self) -> (Scan, Graph) {
        (self.scan, self.graph)
    }

    /// The cell whose outlines come next.
    fn cell(&self) -> usize {
        self.graph.stages().len()
    }

    /// How many moves lead there.
    fn arrivals(&self) -> usize {
        self.parcels
            .get(self.cell())
            .into_iter()
            .flatten()
            .map(Parcel::len)
            .sum()
    }

    /// The free cells from there on.
    fn cells_ahead(&self) -> usize {
        self.scan
            .cells
            .get(self.cell())
            .map_or(0, |cell| cell.free_ahead.into())
    }

    /// Whether it has done a third of the board.
    pub fn is_well_under_way(&self) -> bool {
        3 * self.cells_ahead() <= 2 * CELLS * self.scan.pieces.count()
    }

    /// Whether the next step can keep several threads busy.
    pub fn is_wide(&self) -> bool {
        self.arrivals() >= 2 * JOB_ARRIVALS
    }

    /// A guess at the work ahead, on the scale of a sweep's. The numbers were fitted to slow
    /// puzzles, and change no answer.
    pub fn outlook(&self) -> f64 {
        let pieces_ahead = self.cells_ahead() as f64 / CELLS as f64;
        self.waiting as f64 * pieces_ahead.powi(7) * 5.0
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.graph.bytes() + size_of::<Board>() * self.waiting
    }

    /// The memory that it needs beside that, for its next step.
    pub fn appetite(&self) -> usize {
        3 * size_of::<Board>() * self.arrivals()
    }

    /// Whether it will need more than `bytes` if the graph stays as wide as its last row, or more
    /// ranks than an edge can name.
    pub fn outgrows(&self, bytes: usize) -> bool {
        let (stride, edges) = (self.scan.stride as usize, self.graph.edges());
        let last_row = edges - self.graph.edges_before(self.cell().saturating_sub(stride));
        let ahead = last_row * self.cells_ahead().saturating_sub(THIN_ROWS * (stride - 1)) / stride;
        let peak = (self.bytes() + self.appetite()).max(BYTES_PER_EDGE * (edges + ahead));
        peak > bytes || !self.can_rank()
    }

    /// Whether edges can name the outlines of the next stage, even if no arrivals merge.
    fn can_rank(&self) -> bool {
        let in_shard = |shard: usize| {
            self.parcels[self.cell()]
                .iter()
                .map(|parcel| parcel.within(&(shard..shard + 1)).len())
                .sum::<usize>()
        };
        self.arrivals() <= RANKS && (0..SHARDS).all(|shard| in_shard(shard) < Rank::MAX.into())
    }

    /// Makes the stage of the next cell and the moves from it, and adds what that cost to `work`.
    pub fn step(&mut self, pool: &Pool, work: &mut usize) {
        let (cell, arrivals) = (self.cell(), self.arrivals());
        assert!(self.can_rank(), "the graph has outgrown its edges");
        let parcels = mem::take(&mut self.parcels[cell]);
        let jobs = (arrivals / JOB_ARRIVALS).clamp(1, SHARDS);
        let shards = (0..jobs).map(|job| job * SHARDS / jobs..(job + 1) * SHARDS / jobs);
        // Blocks are ranked in the order that they are merged, so that no job waits for another.
        let ranks = AtomicUsize::new(0);
        let mut parts = pool.map(shards.collect(), |shards| {
            BOXES.with_borrow_mut(|(inbox, outbox)| {
                let (outlines, block) = inbox.merge(&parcels, shards);
                let first = ranks.fetch_add(outlines.len(), Relaxed);
                (first, block, self.send(outbox, first, outlines))
            })
        });
        parts.sort_by_key(|(first, block, _)| (*first, block.outlines));
        let (blocks, sent): (_, Vec<_>) = parts
            .into_iter()
            .map(|(_, block, sent)| (block, sent))
            .unzip();
        self.waiting -= arrivals;
        self.close_stage(blocks, sent.into_iter().flatten());
        *work += arrivals;
    }

    /// The moves from `outlines`, whose ranks in the next stage begin with `first`.
    fn send(&self, outbox: &mut Outbox, first: usize, outlines: &[Board]) -> Vec<(usize, Parcel)> {
        // No move leaves the full board.
        if self.cells_ahead() == 0 {
            return Vec::new();
        }
        let cell = self.cell();
        let parents = Parents {
            cell,
            boards: outlines,
            first: cell * RANKS + first,
        };
        dispatch!(self.scan.level, simd => outbox.send(simd, &self.scan, parents))
    }

    /// Adds a stage, delivers what it has `sent`, and goes on to the next cell that has arrivals.
    fn close_stage(&mut self, stage: Vec<Block>, sent: impl IntoIterator<Item = (usize, Parcel)>) {
        self.graph.push(stage);
        for (cell, parcel) in sent {
            self.waiting += parcel.len();
            self.parcels[cell].push(parcel);
        }
        while !self.is_done() && self.arrivals() == 0 {
            self.graph.push(Vec::new());
        }
    }
}
