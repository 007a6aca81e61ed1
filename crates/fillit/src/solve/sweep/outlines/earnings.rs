//! Rules out the edges of a graph that earn too little.
//!
//! Whatever the prices, a packing's path earns exactly the price of all the pieces. So it is sound
//! to drop an edge if no path through it earns as much.

use std::array;
use std::hint::select_unpredictable;

use super::graph::{ByMove, Edge, Graph, Rank, STAGES};
use super::prices::Prices;
use super::prune::Sieve;
use super::terms::{Role, Terms};
use crate::solve::pool::Pool;
use crate::solve::sweep::board::{ByLabel, LABELS, Origin};

/// What a barred move earns. No path has moves enough to bring it up to 0.
const NOTHING: i16 = -30_000;
/// The memory that [`Earnings`] need for each outline, with its share of what pruning needs.
pub const BYTES_TO_PRICE: usize = size_of::<Best>() + size_of::<Rank>() / 2;

/// The most that some paths earn.
#[derive(Clone, Copy)]
pub struct Best {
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
    fn raised(self, other: Self, step: Step) -> Self {
        let raise = |best: i16, earned: i16| {
            i32::from(best).max(i32::from(earned) + i32::from(step.price)) as i16
        };
        let beating = select_unpredictable(step.beats_pin, other.any, other.beating);
        Self {
            any: raise(self.any, other.any),
            beating: raise(self.beating, beating),
        }
    }
}

impl From<[i16; 2]> for Best {
    #[inline(always)]
    fn from([any, beating]: [i16; 2]) -> Self {
        Self { any, beating }
    }
}

impl From<Best> for [i16; 2] {
    #[inline(always)]
    fn from(best: Best) -> Self {
        [best.any, best.beating]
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
    best: Vec<[i16; 2]>,
}

impl<'a> Earnings<'a> {
    pub fn new(graph: &'a Graph, terms: &'a Terms, prices: Prices, pool: &Pool) -> Self {
        let steps: ByMove<Step> = Box::new(array::from_fn(|index| Step {
            first: graph.outlines_before(index % STAGES) as u32,
            price: match terms.roles[index] {
                Role::Barred => NOTHING,
                Role::Idle => 0,
                Role::Places { .. } => prices.of[index / STAGES],
            },
            beats_pin: terms.roles[index] == Role::Places { beats_pin: true },
        }));
        // Zeros cost nothing until they are written, which the threads then share.
        let mut best = vec![[0; 2]; graph.outlines()];
        graph.pass_forward(&mut best, 1, pool, |block, earlier, best| {
            let start = match earlier {
                [] => Best::start(terms.pin.is_some()),
                _ => Best::NONE,
            };
            best.fill(start.into());
            for &Edge { from, to } in &block.edges {
                let (step, best) = (steps[from.move_index()], &mut best[usize::from(to)]);
                *best = Best::from(*best)
                    .raised(earlier[step.source(from)].into(), step)
                    .into();
            }
        });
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
        (Best::from(*self.best.get(full)?).beating >= self.prices.total).then_some(full)
    }

    /// The most that paths earn which end with the move from `origin`.
    #[inline(always)]
    fn after(&self, origin: Origin) -> Best {
        let step = self.steps[origin.move_index()];
        Best::NONE.raised(self.best[step.source(origin)].into(), step)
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
}

/// It passes the edges of the paths that earn enough, and beat the pin.
impl Sieve for Earnings<'_> {
    type Word = Best;
    const NONE: Best = Best::NONE;

    fn at_goal(&self) -> Vec<Best> {
        vec![Best::start(self.terms.pin.is_some())]
    }

    #[inline(always)]
    fn passes(&self, origin: Origin, ahead: &[Best]) -> bool {
        self.after(origin).joined(ahead[0]) >= self.prices.total.into()
    }

    #[inline(always)]
    fn extend(&self, row: &mut [Best], origin: Origin, ahead: &[Best]) {
        row[0] = row[0].raised(ahead[0], self.steps[origin.move_index()]);
    }
}
