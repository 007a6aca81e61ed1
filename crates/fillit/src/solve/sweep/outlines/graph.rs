//! The outlines of a board, and the moves between them.

use crate::solve::pool::Pool;
use crate::solve::sweep::board::{LABELS, Label, Origin};
use crate::solve::sweep::cells::END;

/// The cells of the line, each of which has a stage.
pub const STAGES: usize = END as usize + 1;
/// The most outlines that a stage can have.
pub const RANKS: usize = Origin::SOURCES / STAGES;
/// A table with an entry for each label at each cell.
pub type ByMove<T> = Box<[T; LABELS * STAGES]>;

/// In a graph, the source of a move is a cell and the rank of an outline in that cell's stage.
impl Origin {
    #[inline(always)]
    pub(super) fn in_stage(label: Label, cell: usize, rank: usize) -> Self {
        Self::new(label, cell * RANKS + rank)
    }

    /// Its index in a table [by move](ByMove).
    #[inline(always)]
    pub(super) fn move_index(self) -> usize {
        self.bits() as usize / RANKS
    }

    #[inline(always)]
    pub(super) fn cell(self) -> usize {
        self.source() / RANKS
    }

    #[inline(always)]
    pub(super) fn rank(self) -> usize {
        self.source() % RANKS
    }
}

/// The rank of an outline within a [`Block`], which must have fewer than the highest.
pub type Rank = u16;

/// A move from one outline to another. Edges take most of the memory, so they have no padding.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub struct Edge {
    pub from: Origin,
    /// The rank of an outline within the edge's block.
    pub to: Rank,
}

/// Some outlines of a stage, and all edges that lead to them. It is one thread's job.
pub struct Block {
    pub outlines: usize,
    pub edges: Vec<Edge>,
}

/// Every way to fill a board from its first free cell on, if pieces never ran out.
///
/// A *stage* has the outlines that share a first free cell, so every edge leads to a later stage.
/// The first outline is the board to be filled, and that of the stage at [`END`] is the full board.
#[derive(Default)]
pub struct Graph {
    stages: Vec<Vec<Block>>,
    /// For each stage, how many outlines and how many edges there are up to its end.
    totals: Vec<(usize, usize)>,
}

impl Graph {
    pub fn push(&mut self, stage: Vec<Block>) {
        let add = |(outlines, edges), block: &Block| {
            (outlines + block.outlines, edges + block.edges.len())
        };
        self.totals
            .push(stage.iter().fold((self.outlines(), self.edges()), add));
        self.stages.push(stage);
    }

    pub fn stages(&self) -> &[Vec<Block>] {
        &self.stages
    }

    /// The number of the first outline at `cell`, if all are numbered in order.
    #[inline(always)]
    pub fn outlines_before(&self, cell: usize) -> usize {
        self.totals[..cell].last().map_or(0, |total| total.0)
    }

    pub fn outlines_at(&self, cell: usize) -> usize {
        self.outlines_before(cell + 1) - self.outlines_before(cell)
    }

    pub fn edges_before(&self, cell: usize) -> usize {
        self.totals[..cell].last().map_or(0, |total| total.1)
    }

    pub fn outlines(&self) -> usize {
        self.outlines_before(self.stages.len())
    }

    pub fn edges(&self) -> usize {
        self.edges_before(self.stages.len())
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.edges())
    }

    pub fn bytes_for(edges: usize) -> usize {
        size_of::<Edge>() * edges
    }

    /// The number of the outline that an edge comes from.
    #[inline(always)]
    pub fn number(&self, origin: Origin) -> usize {
        self.outlines_before(origin.cell()) + origin.rank()
    }

    /// The blocks at `cell`, each with the number of its first outline.
    pub fn blocks(&self, cell: usize) -> impl Iterator<Item = (usize, &Block)> {
        self.stages[cell]
            .iter()
            .scan(self.outlines_before(cell), |next, block| {
                *next += block.outlines;
                Some((*next - block.outlines, block))
            })
    }

    /// Fills `table`, which has `width` entries for each outline, a stage at a time. `fill` gets a
    /// block, the entries of all earlier stages, and the block's own.
    pub fn pass_forward<T: Send + Sync>(
        &self,
        table: &mut [T],
        width: usize,
        pool: &Pool,
        fill: impl Fn(&Block, &[T], &mut [T]) + Sync,
    ) {
        for (cell, stage) in self.stages.iter().enumerate() {
            let (earlier, mut later) = table.split_at_mut(width * self.outlines_before(cell));
            let jobs = stage
                .iter()
                .filter_map(|block| Some((block, later.split_off_mut(..width * block.outlines)?)));
            pool.map(jobs.collect(), |(block, own)| fill(block, earlier, own));
        }
    }

    /// Where the edges come from that lead to an outline. It goes through a whole block.
    pub fn origins(&self, outline: usize) -> impl Iterator<Item = Origin> {
        let cell = self.totals.partition_point(|total| total.0 <= outline);
        let holder = self
            .blocks(cell)
            .take_while(|&(first, _)| first <= outline)
            .last();
        holder.into_iter().flat_map(move |(first, block)| {
            let edges = block
                .edges
                .iter()
                .filter(move |edge| edge.to as usize == outline - first);
            edges.map(|edge| edge.from)
        })
    }
}
