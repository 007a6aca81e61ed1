//! The hard level: Monte Carlo playouts, first for territory and then for packing.

mod band;
mod contact;
mod contest;
mod deck;
mod estimate;
mod features;
mod field;
mod gains;
mod halving;
mod judge;
mod learning;
mod machine;
mod model;
mod ownership;
mod packing;
mod policy;
mod review;
#[cfg(test)]
mod samples;
mod search;
mod vector_grid;
mod weights;

use fearless_simd::Simd;
use filler_rules::wire::Dialect;
use grid_core::{Bitboard, Grid, Point, Size};
use rand_chacha::ChaCha8Rng;

pub(crate) use estimate::Estimate;
pub use learning::{Variety, learn_judge, learn_ownership};
pub(crate) use review::Review;
pub(crate) use search::Turn;
pub use weights::Weights;

use crate::budget::Budget;
use crate::moves;
use crate::position::Position;
use deck::Deck;
use judge::Judge;
use machine::{Machine, Task};
use search::Search;

/// On a larger or longer board, even ranking the moves could take too long.
pub(crate) const LARGEST_AREA: usize = 160 * 160;
pub(crate) const LONGEST_SIDE: usize = 1000;

/// The most work for one move at an effort of 1. A board that is too large for vectors gets more,
/// since it would otherwise have no playouts.
pub(crate) fn work(size: Size) -> f64 {
    let wide = Size::new(size.rows.min(size.cols), size.rows.max(size.cols));
    if machine::MEDIUM.holds(wide) {
        4e6
    } else {
        20e6
    }
}

/// Knows one school's game on one size of board.
pub(crate) struct Expert {
    size: Size,
    deck: Deck,
    weights: Weights,
}

impl Expert {
    /// `None` if the board is too large to search, or too small to have pieces.
    pub fn new(
        dialect: Dialect,
        size: Size,
        weights: Weights,
        rng: &mut ChaCha8Rng,
    ) -> Option<Self> {
        if !Self::can_search(size) {
            return None;
        }
        Some(Self {
            size,
            deck: Deck::new(dialect, size, rng)?,
            weights,
        })
    }

    pub fn can_search(size: Size) -> bool {
        size.area() <= LARGEST_AREA && size.rows.max(size.cols) <= LONGEST_SIDE
    }

    pub fn knows(&self, dialect: Dialect, size: Size) -> bool {
        (self.deck.dialect, self.size) == (dialect, size)
    }

    /// The mean number of cells that a piece takes.
    pub fn mean_cells(&self) -> f32 {
        self.deck.mean_cells
    }

    /// The anchor of the best move.
    pub fn choose(&self, turn: Turn, budget: &mut Budget, rng: &mut ChaCha8Rng) -> Point {
        let search = Search::new(turn, &self.deck, &self.weights, rng);
        machine::run(turn.position, Choice(&search, budget))
    }

    /// Sets the move at `played` beside the best. With none, it reviews the best itself.
    pub fn review(
        &self,
        turn: Turn,
        played: Option<Point>,
        budget: &mut Budget,
        rng: &mut ChaCha8Rng,
    ) -> Review {
        let search = &Search::new(turn, &self.deck, &self.weights, rng);
        let reviewer = review::Reviewer {
            search,
            played,
            budget,
        };
        machine::run(turn.position, reviewer)
    }

    /// The score that I will still make if left alone in `room`, in cells.
    pub fn yield_of(
        &self,
        position: Position,
        room: &Grid,
        work: u64,
        rng: &mut ChaCha8Rng,
    ) -> Estimate {
        let survey = packing::Yield {
            position,
            room,
            futures: self.deck.futures(rng),
            weights: &self.weights,
            work,
        };
        machine::run(position, survey)
    }

    /// The share of the dealer's pieces for which I have a move.
    pub fn share_that_fits(&self, position: Position) -> f32 {
        (self.deck).share(|piece| !moves::legal(position, piece).is_empty())
    }
}

struct Choice<'a>(&'a Search<'a>, &'a mut Budget);

impl Task for Choice<'_> {
    type Output = Point;

    fn run<S: Simd, B: Bitboard>(self, machine: &Machine<S, B>) -> Point {
        let Self(search, budget) = self;
        let dialect = search.futures.deck.dialect;
        let judge = Judge::for_winning(dialect, search.turn.position, search.weights);
        contest::Contest::new(search, machine, judge)
            .and_then(|mut contest| contest.choose(budget))
            .unwrap_or_else(|| packing::choose(search, machine, budget))
    }
}
