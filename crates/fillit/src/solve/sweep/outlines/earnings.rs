//! Rules out the edges of a graph that earn too little.
//!
//! Whatever the prices, a packing's path earns exactly the price of all the pieces. So it is sound
//! to drop an edge if no path through it earns as much.

use std::array;
use std::hint::select_unpredictable;

use super::graph::{Block, ByLabel, ByMove, Edge, Graph, LABELS, Origin, STAGES};
use super::prices::Prices;
use super::terms::{Role, Terms};
use crate::solve::pool::Pool;

/// What a barred move earns. No path has moves enough to bring it up to 0.
const NOTHING: i16 = -30_000;
/// The memory that [`Earnings`] need for each outline, to find the best paths and to prune.
pub const BYTES_TO_PRICE: usize = 2 * size_of::<Best>();

/// The most that some paths earn.
#[derive(Clone, Copy)]
struct Best {
    any: i16,
    /// Of those that beat the pin.
    beating: i16,
}

impl Best {
    const NONE: Self = Self {
        any: NOTHING,
        beating: NOTHING,
    };

    /// That of the path with no moves.
    fn start(must_beat: bool) -> Self {
        Self {
            any: 0,
            beating: if must_beat { NOTHING } else { 0 },
        }
    }

    /// The most that one of these paths and one of `other` earn together, if either beats the pin.
    #[inline(always)]
    fn joined(self, other: Self) -> i32 {
        let sum = |a: i16, b: i16| i32::from(a) + i32::from(b);
        sum(self.any, other.beating).max(sum(self.beating, other.any))
    }

    /// Takes in the paths of `other`, each made longer by `step`.
    #[inline(always)]
    fn raise(&mut self, other: Self, step: Step) {
        let raise = |best: i16, earned: i16| {
            i32::from(best).max(i32::from(earned) + i32::from(step.price)) as i16
        };
        self.any = raise(self.any, other.any);
        self.beating = raise(
            self.beating,
            select_unpredictable(step.beats_pin, other.any, other.beating),
        );
    }
}

/// All that the passes over the edges need to know about a move.
#[derive(Clone, Copy)]
struct Step {
    /// The number of the first outline in the stage that it leaves.
    first: u32,
    price: i16,
    beats_pin: bool,
}

impl Step {
    /// The number of the outline that an edge with this move comes from.
    #[inline(always)]
    fn source(self, origin: Origin) -> usize {
        self.first as usize + origin.rank()
    }
}

/// For each outline of a graph, the most that a path to it earns.
pub struct Earnings<'a> {
    pub graph: &'a Graph,
    pub terms: &'a Terms,
    pub prices: Prices,
    steps: ByMove<Step>,
    best: Vec<Best>,
}

impl<'a> Earnings<'a> {
    pub fn new(graph: &'a Graph, terms: &'a Terms, prices: Prices, pool: &Pool) -> Self {
        let steps: ByMove<Step> = Box::new(array::from_fn(|index| Step {
            first: graph.outlines_before(index / LABELS) as u32,
            price: match terms.roles[index] {
                Role::Barred => NOTHING,
                Role::Idle => 0,
                Role::Places { .. } => prices.of[index % LABELS],
            },
            beats_pin: terms.roles[index] == Role::Places { beats_pin: true },
        }));
        let mut best = vec![Best::NONE; graph.outlines()];
        best[0] = Best::start(terms.pin.is_some());
        for (cell, stage) in graph.stages().iter().enumerate() {
            let (earlier, mut later) = best.split_at_mut(graph.outlines_before(cell));
            let jobs = stage
                .iter()
                .filter_map(|block| Some((block, later.split_off_mut(..block.outlines)?)));
            pool.map(jobs.collect(), |(block, best)| {
                for edge in &block.edges {
                    let step = steps[edge.from.move_index()];
                    best[edge.to as usize].raise(earlier[step.source(edge.from)], step);
                }
            });
        }
        Self {
            graph,
            terms,
            prices,
            steps,
            best,
        }
    }

    /// The number of the full board's outline, if a path to it beats the pin and earns enough.
    pub fn goal(&self) -> Option<usize> {
        let full = self.graph.outlines_before(STAGES - 1);
        (self.best.get(full)?.beating >= self.prices.total).then_some(full)
    }

    /// The most that paths earn which end with the move from `origin`.
    #[inline(always)]
    fn after(&self, origin: Origin) -> Best {
        let (step, mut best) = (self.steps[origin.move_index()], Best::NONE);
        best.raise(self.best[step.source(origin)], step);
        best
    }

    /// The most that a path earns which ends with the move from `origin`, and beats the pin if it must.
    pub fn through(&self, origin: Origin, must_beat: bool) -> i16 {
        let best = self.after(origin);
        if must_beat { best.beating } else { best.any }
    }

    /// How many pieces of each shape the path to `outline` places that earns most and beats the pin.
    pub fn best_path(&self, mut outline: usize) -> ByLabel<f32> {
        let (mut counts, mut must_beat) = ([0.0; LABELS], true);
        while let Some(origin) =
            (self.graph.origins(outline)).max_by_key(|&origin| self.through(origin, must_beat))
        {
            if let Role::Places { beats_pin } = self.terms.role(origin) {
                counts[origin.label()] += 1.0;
                must_beat &= !beats_pin;
            }
            outline = self.graph.number(origin);
        }
        counts
    }

    /// The graph of the paths to the [`goal`](Self::goal) that earn enough, and beat the pin if
    /// they must. It is `None` if that has more than `max_edges`.
    pub fn pruned(
        &self,
        goal: usize,
        must_beat: bool,
        mut max_edges: usize,
        pool: &Pool,
    ) -> Option<Graph> {
        // For each outline that is kept, one more than its new rank in its stage.
        let mut places = vec![0_u32; self.graph.outlines()];
        // By stage and new rank, the most that a path from an outline earns over the edges kept.
        let mut ahead = vec![Vec::new(); STAGES];
        places[goal] = 1;
        ahead[STAGES - 1].push(Best::start(must_beat));
        let mut stages = Vec::new();
        while let Some(after) = ahead.pop() {
            let blocks = self.graph.blocks(ahead.len()).collect();
            let parts = pool.map(blocks, |(first, block)| {
                self.kept(block, &places[first..], &after)
            });
            let mut edges = parts.concat();
            max_edges = max_edges.checked_sub(edges.len())?;
            for Edge { from, to } in &mut edges {
                let step = self.steps[from.move_index()];
                let (place, ahead) = (&mut places[step.source(*from)], &mut ahead[from.cell()]);
                if *place == 0 {
                    ahead.push(Best::NONE);
                    *place = ahead.len() as u32;
                }
                let rank = *place as usize - 1;
                ahead[rank].raise(after[*to as usize], step);
                *from = Origin::new(from.cell(), from.label(), rank);
            }
            stages.push(Block {
                outlines: after.len(),
                edges,
            });
        }
        let mut pruned = Graph::default();
        stages
            .into_iter()
            .rev()
            .for_each(|block| pruned.push(vec![block]));
        Some(pruned)
    }

    /// The edges of `block` that earn enough, pointed at the new ranks of their outlines.
    fn kept(&self, block: &Block, places: &[u32], ahead: &[Best]) -> Vec<Edge> {
        let mut kept = Vec::new();
        for &Edge { from, to } in &block.edges {
            if let Some(to) = places[to as usize].checked_sub(1)
                && self.after(from).joined(ahead[to as usize]) >= self.prices.total.into()
            {
                kept.push(Edge { from, to });
            }
        }
        kept
    }
}
