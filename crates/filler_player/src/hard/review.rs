//! Measures a move that was played against the best one.

use fearless_simd::Simd;
use grid_core::{Bitboard, Point};

use super::contest::Contest;
use super::estimate::Estimate;
use super::judge::Judge;
use super::machine::{Machine, Task};
use super::packing;
use super::search::Search;
use crate::budget::Budget;

/// What a move lost.
#[derive(Clone, Copy)]
pub(crate) struct Review {
    /// The anchor of the best move, which is the one played unless another did better.
    pub best: Point,
    /// In cells of lead.
    pub cost: f32,
    /// Whether the best move fights for ground, and is not just packing.
    pub is_fight: bool,
    /// My lead in room after the move played, if both sides can still reach some cell.
    pub contest: Option<Estimate>,
}

pub(super) struct Reviewer<'a> {
    pub search: &'a Search<'a>,
    pub played: Option<Point>,
    pub budget: &'a mut Budget,
}

impl Task for Reviewer<'_> {
    type Output = Review;

    /// The best of several noisy moves is partly the luckiest. So half of the budget picks it, and
    /// the other half measures it against the move played, with other pieces.
    fn run<S: Simd, B: Bitboard>(self, machine: &Machine<S, B>) -> Review {
        let Self { search, budget, .. } = self;
        let judge = Judge::for_cells(search.futures.deck.dialect, search.turn.position);
        let mut contest = Contest::new(search, machine, judge);
        let work = budget.left() / 2;
        let for_picking = &mut budget.split_off(work);
        let fight = (contest.as_mut()).and_then(|contest| contest.choose(for_picking));
        let best = fight.unwrap_or_else(|| packing::choose(search, machine, for_picking));
        let played = self.played.unwrap_or(best);

        // Each of the two moves gets half of what is left, if there is a fight to play out.
        budget.cap(if fight.is_some() {
            budget.left() / 2
        } else {
            0
        });
        let mut measure = |anchor| Some(contest.as_mut()?.measure(anchor, budget));
        let lead = measure(played);
        let cost = match (fight, lead) {
            _ if best == played => 0.0,
            (Some(_), Some(lead)) => {
                let tidiness = search.snugness(best) - search.snugness(played);
                measure(best).map_or(0.0, |best| best.mean - lead.mean)
                    + tidiness * search.weights.tidiness
            }
            _ => packing::waste(search, machine, [best, played], work),
        };
        Review {
            best: if cost > 0.0 { best } else { played },
            cost: cost.max(0.0),
            is_fight: fight.is_some(),
            contest: lead,
        }
    }
}
