//! Takes the edges out of a graph that no packing can use.

use super::graph::{Block, Edge, Graph, Rank, STAGES};
use crate::solve::pool::Pool;
use crate::solve::sweep::board::Origin;

/// The most outlines in a block of a pruned graph. In tests it is so few that small puzzles are
/// shared out too.
const BLOCK_OUTLINES: Rank = if cfg!(test) { 4 } else { 1024 };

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
}

/// The graph of the edges that pass `sieve` on a path to the full board, which `graph` must reach.
/// It is `None` if that has more than `max_edges`, or a stage with more outlines than a [`Rank`] can tell apart.
pub fn pruned<S: Sieve>(
    graph: &Graph,
    sieve: &S,
    mut max_edges: usize,
    pool: &Pool,
) -> Option<Graph> {
    let rows = sieve.at_goal();
    let width = rows.len();
    let mut stages = vec![
        Kept {
            places: Vec::new(),
            rows: Vec::new()
        };
        STAGES - 1
    ];
    stages.push(Kept {
        places: vec![1],
        rows,
    });
    let mut done = Vec::new();
    while let Some(stage) = stages.pop() {
        let cell = stages.len();
        let ahead = |edge: Edge| &stage.rows[usize::from(edge.to) * width..][..width];
        let jobs = graph.blocks(cell).filter(|_| !stage.rows.is_empty());
        let parts = pool.map(jobs.collect(), |(first, block)| {
            let places = &stage.places[first - graph.outlines_before(cell)..];
            sifted(block, places, |edge| sieve.passes(edge.from, ahead(edge)))
        });
        let mut edges = parts.concat();
        max_edges = max_edges.checked_sub(edges.len())?;
        for edge in &mut edges {
            let from = edge.from;
            let Kept { places, rows } = &mut stages[from.cell()];
            if places.is_empty() {
                *places = vec![0; graph.outlines_at(from.cell())];
            }
            let place = &mut places[from.rank()];
            if *place == 0 {
                rows.resize(rows.len() + width, S::NONE);
                *place = (rows.len() / width).try_into().ok()?;
            }
            let rank = usize::from(*place - 1);
            sieve.extend(&mut rows[rank * width..][..width], from, ahead(*edge));
            edge.from = Origin::in_stage(from.label(), from.cell(), rank);
        }
        done.push(blocks(stage.rows.len() / width, edges));
    }
    let mut pruned = Graph::default();
    done.into_iter().rev().for_each(|stage| pruned.push(stage));
    Some(pruned)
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
    edges
}

/// A stage of so many `outlines`, in blocks that threads can share.
fn blocks(outlines: usize, edges: Vec<Edge>) -> Vec<Block> {
    let size = usize::from(BLOCK_OUTLINES);
    let mut blocks = Vec::from_iter((0..outlines).step_by(size).map(|first| Block {
        outlines: size.min(outlines - first),
        edges: Vec::new(),
    }));
    for Edge { from, to } in edges {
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
