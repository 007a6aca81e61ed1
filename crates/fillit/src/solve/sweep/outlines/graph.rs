//! The outlines of a board, and the moves between them.

use crate::solve::sweep::cells::END;

/// What a move does: [`HOLE`], or the rank in the scan of the shape that is placed.
pub type Label = usize;
/// Leaves the first free cell empty.
pub const HOLE: Label = LABELS - 1;
pub const LABELS: usize = 32;
pub type ByLabel<T> = [T; LABELS];

/// The cells of the line, each of which has a stage.
pub const STAGES: usize = END as usize + 1;
/// A table with an entry for each label at each cell.
pub type ByMove<T> = Box<[T; STAGES * LABELS]>;

/// Where an edge comes from: a cell, a label and the rank of an outline in that cell's stage. They
/// share four bytes, since edges take most of the memory.
#[derive(Clone, Copy)]
pub struct Origin(u32);

impl Origin {
    pub const BLANK: Self = Self(0);
    /// The most outlines that a stage can have.
    pub const RANKS: usize = (1 << u32::BITS) / (STAGES * LABELS);

    #[inline(always)]
    pub fn new(cell: usize, label: Label, rank: usize) -> Self {
        Self(((cell * LABELS + label) * Self::RANKS + rank) as u32)
    }

    /// Its index in a table [by move](ByMove).
    #[inline(always)]
    pub fn move_index(self) -> usize {
        self.0 as usize / Self::RANKS
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        self.move_index() / LABELS
    }

    #[inline(always)]
    pub fn label(self) -> Label {
        self.move_index() % LABELS
    }

    #[inline(always)]
    pub fn rank(self) -> usize {
        self.0 as usize % Self::RANKS
    }
}

/// A move from one outline to another.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Origin,
    /// The rank of an outline within the edge's block.
    pub to: u32,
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
        size_of::<Edge>() * self.edges()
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
