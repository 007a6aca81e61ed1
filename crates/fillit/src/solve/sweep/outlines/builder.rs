//! Finds the outlines of a board, a cell at a time.

use std::{array, mem};

use super::arrivals::{Arrival, Parcel, SHARDS, merge};
use super::earnings::BYTES_TO_PRICE;
use super::expand::expand;
use super::graph::{Block, Edge, Graph, Origin, STAGES};
use super::pricing::Pricing;
use crate::CELLS;
use crate::solve::pool::Pool;
use crate::solve::question::Question;
use crate::solve::sweep::cells::ByCell;
use crate::solve::sweep::cpu::accelerated;
use crate::solve::sweep::scan::Scan;

/// How many arrivals a thread takes at a time, unless one shard has more. In tests it is so few that
/// small puzzles are shared out too.
const JOB_ARRIVALS: usize = if cfg!(test) { 32 } else { 2048 };
/// The memory for each edge at the peak, with its share of what its outline needs to be priced.
const BYTES_PER_EDGE: usize = size_of::<Edge>() + BYTES_TO_PRICE / 2;
/// Outlines thin out over about this many rows before the end.
const THIN_ROWS: usize = 2;

/// A graph in the making. It ignores the pin, so that it serves later questions too.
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
        let start = Arrival::new(root.filled, root.holes, scan.pieces, Origin::BLANK);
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
        let sent = expand(&builder.scan, root.cell.into(), 0, &[start]);
        builder.close_stage(vec![block], sent);
        builder
    }

    pub fn is_done(&self) -> bool {
        self.cell() == STAGES
    }

    /// It must be [done](Self::is_done).
    pub fn finish<const W: usize>(self, question: Question<W>) -> Pricing {
        Pricing::new(self.scan, self.graph, question)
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

    pub fn is_half_way(&self) -> bool {
        2 * self.cells_ahead() <= CELLS * self.scan.pieces.count()
    }

    /// Whether the next step can keep several threads busy.
    pub fn is_wide(&self) -> bool {
        self.arrivals() >= 2 * JOB_ARRIVALS
    }

    /// A guess at the work ahead, on the scale of a sweep's. A graph stops widening sooner, so the
    /// way ahead weighs less. The numbers were fitted to slow puzzles, and change no answer.
    pub fn outlook(&self) -> f64 {
        let pieces_ahead = self.cells_ahead() as f64 / CELLS as f64;
        let pieces = self.scan.pieces.count() as f64;
        self.waiting as f64 * pieces_ahead.powi(6) * pieces.powi(2) / 4.0
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.graph.bytes() + size_of::<Arrival>() * self.waiting
    }

    /// The memory that it needs beside that, for its next step.
    pub fn appetite(&self) -> usize {
        3 * size_of::<Arrival>() * self.arrivals()
    }

    /// Whether it will need more than `bytes` if the graph stays as wide as its last row, or more
    /// ranks than an edge can name.
    pub fn outgrows(&self, bytes: usize) -> bool {
        let (stride, edges) = (self.scan.stride as usize, self.graph.edges());
        let last_row = edges - self.graph.edges_before(self.cell().saturating_sub(stride));
        let ahead = last_row * self.cells_ahead().saturating_sub(THIN_ROWS * (stride - 1)) / stride;
        let peak = (self.bytes() + self.appetite()).max(BYTES_PER_EDGE * (edges + ahead));
        peak > bytes || self.arrivals() > Origin::RANKS
    }

    /// Makes the stage of the next cell and the moves from it, and adds what that cost to `work`.
    pub fn step(&mut self, pool: &Pool, work: &mut usize) {
        let (cell, arrivals) = (self.cell(), self.arrivals());
        assert!(
            arrivals <= Origin::RANKS,
            "the graph has outgrown its edges"
        );
        let parcels = mem::take(&mut self.parcels[cell]);
        let jobs = (arrivals / JOB_ARRIVALS).clamp(1, SHARDS);
        let shards = (0..jobs).map(|job| job * SHARDS / jobs..(job + 1) * SHARDS / jobs);
        let merged = pool.map(shards.collect(), |shards| {
            accelerated(
                #[inline(always)]
                || merge(&parcels, shards),
            )
        });
        drop(parcels);
        let (mut jobs, mut blocks, mut first) = (Vec::new(), Vec::new(), 0);
        for (outlines, block) in merged {
            jobs.push((first, outlines));
            first += block.outlines;
            blocks.push(block);
        }
        // No move leaves the full board.
        if self.cells_ahead() == 0 {
            jobs.clear();
        }
        let sent = pool.map(jobs, |(first, outlines)| {
            expand(&self.scan, cell, first, &outlines)
        });
        self.waiting -= arrivals;
        self.close_stage(blocks, sent.into_iter().flatten());
        // An edge takes about as long as a sweep's position.
        *work += arrivals;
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
