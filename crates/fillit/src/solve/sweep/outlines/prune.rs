//! Takes the edges out of a graph that no packing can use.

use std::collections::BTreeMap;

use super::graph::{Block, Edge, Graph, Rank, STAGES};
use crate::solve::pool::Pool;
use crate::solve::sweep::board::Origin;

/// The most outlines in a block of a pruned graph. In tests it is so few that small puzzles are
/// shared out too.
const BLOCK_OUTLINES: Rank = if cfg!(test) { 4 } else { 1024 };

/// So many edges are always worth keeping.
pub const FEW_EDGES: usize = 20_000;
/// So many are worth sharing out. In tests it is so few that small puzzles are shared out too.
const JOB_EDGES: usize = if cfg!(test) { 4 } else { 2048 };
/// A pruning is given up early once it keeps this many times the share of the edges that it may.
const HEAD_START: f64 = 2.0;

/// A test of edges. It knows something of the paths *to* each outline, and is told the like of the
/// paths *from* it as the pruning goes back from the full board.
pub trait Sieve: Sync {
    /// What is known of the paths from an outline is a row of these.
    type Word: Copy + Send + Sync;
    /// The word of an outline that no path leaves.
    const NONE: Self::Word;

    /// The row of the full board. All rows are as long.
    fn at_goal(&self) -> Vec<Self::Word>;

    /// Whether a packing could make the move from `origin`, and go on by a path that is `ahead`.
    fn passes(&self, origin: Origin, ahead: &[Self::Word]) -> bool;

    /// Adds to `row` the paths that make the move from `origin`, and go on by one that is `ahead`.
    fn extend(&self, row: &mut [Self::Word], origin: Origin, ahead: &[Self::Word]);
}

/// The outlines of a stage that are kept. It takes memory only from when an edge leaves the stage
/// until the stage's own turn.
#[derive(Clone)]
struct Kept<Word> {
    /// For each old rank, one more than the new one, or 0.
    places: Vec<Rank>,
    /// By new rank.
    rows: Vec<Word>,
    width: usize,
}

impl<Word: Copy> Kept<Word> {
    /// Takes in `edges` that leave this stage of so many `outlines`, and points them at the new ranks.
    /// It is `None` if there are more of those than a [`Rank`] can tell apart.
    fn admit<S: Sieve<Word = Word>>(
        &mut self,
        outlines: usize,
        edges: &mut [Edge],
        target: &Self,
        sieve: &S,
    ) -> Option<()> {
        let width = self.width;
        self.places.resize(outlines, 0);
        for edge in edges {
            let from = edge.from;
            let place = &mut self.places[from.rank()];
            if *place == 0 {
                self.rows.resize(self.rows.len() + width, S::NONE);
                *place = (self.rows.len() / width).try_into().ok()?;
            }
            let rank = usize::from(*place - 1);
            let row = &mut self.rows[rank * width..][..width];
            sieve.extend(row, from, target.row(edge.to));
            edge.from = Origin::in_stage(from.label(), from.cell(), rank);
        }
        Some(())
    }

    #[inline(always)]
    fn row(&self, rank: Rank) -> &[Word] {
        &self.rows[usize::from(rank) * self.width..][..self.width]
    }
}

/// The graph of the edges that pass `sieve` on a path to the full board, which `graph` must reach.
/// It is `None` if that looks set to have more than `max_edges`, or has too wide a stage.
pub fn pruned<S: Sieve>(graph: &Graph, sieve: &S, max_edges: usize, pool: &Pool) -> Option<Graph> {
    let rows = sieve.at_goal();
    let width = rows.len();
    let kept = |places, rows| Kept {
        places,
        rows,
        width,
    };
    let mut stages = vec![kept(Vec::new(), Vec::new()); STAGES - 1];
    stages.push(kept(vec![1], rows));
    let (mut done, mut edges) = (Vec::new(), 0);
    while let Some(stage) = stages.pop() {
        let cell = stages.len();
        let jobs = graph.blocks(cell).filter(|_| !stage.rows.is_empty());
        let mut parts = pool.map(jobs.collect(), |(first, block)| {
            let places = &stage.places[first - graph.outlines_before(cell)..];
            sifted(block, places, |edge| {
                sieve.passes(edge.from, stage.row(edge.to))
            })
        });
        let passed: usize = parts.iter().map(Vec::len).sum();
        edges += passed;
        if edges > limit(graph, cell, max_edges) {
            return None;
        }
        let mut earlier = stages.iter_mut().enumerate();
        let jobs = by_source(&mut parts)
            .into_iter()
            .rev()
            .filter_map(|(cell, runs)| Some((earlier.rfind(|(other, _)| *other == cell)?, runs)));
        let admitted = pool.map_if(
            passed > JOB_EDGES,
            jobs.collect(),
            |((cell, kept), runs)| {
                let outlines = graph.outlines_at(cell);
                runs.into_iter()
                    .try_for_each(|run| kept.admit(outlines, run, &stage, sieve))
            },
        );
        Option::<()>::from_iter(admitted)?;
        done.push((stage.rows.len() / width, parts));
    }
    let stages = pool.map_if(edges > JOB_EDGES, done, |(outlines, parts)| {
        blocks(outlines, parts)
    });
    let mut pruned = Graph::default();
    for stage in stages.into_iter().rev() {
        pruned.push(stage);
    }
    Some(pruned)
}

/// How many of `max_edges` may have passed once the pruning has come back to `cell`.
fn limit(graph: &Graph, cell: usize, max_edges: usize) -> usize {
    let progress = 1.0 - graph.edges_before(cell) as f64 / graph.edges().max(1) as f64;
    let share = (HEAD_START * progress * max_edges as f64) as usize;
    max_edges.min(share.saturating_add(FEW_EDGES))
}

/// The runs of edges in `parts`, by the cell that they come from.
fn by_source(parts: &mut [Vec<Edge>]) -> BTreeMap<usize, Vec<&mut [Edge]>> {
    let source = |&Edge { from, .. }: &Edge| from.cell();
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for part in parts {
        for run in part.chunk_by_mut(|a, b| source(a) == source(b)) {
            runs.entry(source(&run[0])).or_default().push(run);
        }
    }
    runs
}

/// The edges of `block` that lead to outlines with `places` and that pass, pointed at the new ranks.
fn sifted(block: &Block, places: &[Rank], passes: impl Fn(Edge) -> bool) -> Vec<Edge> {
    let mut edges = Vec::new();
    for &Edge { from, to } in &block.edges {
        if let Some(to) = places[usize::from(to)].checked_sub(1) {
            edges.push(Edge { from, to });
        }
    }
    // The test waits for memory. Without a branch on it, those waits overlap.
    let mut len = 0;
    for index in 0..edges.len() {
        edges[len] = edges[index];
        len += usize::from(passes(edges[index]));
    }
    edges.truncate(len);
    edges.shrink_to_fit();
    edges
}

/// A stage of so many `outlines`, in blocks that threads can share.
fn blocks(outlines: usize, parts: Vec<Vec<Edge>>) -> Vec<Block> {
    let size = usize::from(BLOCK_OUTLINES);
    let mut blocks = Vec::from_iter((0..outlines).step_by(size).map(|first| Block {
        outlines: size.min(outlines - first),
        edges: Vec::new(),
    }));
    for Edge { from, to } in parts.into_iter().flatten() {
        blocks[usize::from(to) / size].edges.push(Edge {
            from,
            to: to % BLOCK_OUTLINES,
        });
    }
    blocks
        .iter_mut()
        .for_each(|block| block.edges.shrink_to_fit());
    blocks
}
