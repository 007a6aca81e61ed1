//! A player's chance to win, from the margin that it can expect and from how far that may stray.

use filler_rules::wire::Dialect;
use filler_rules::{Driver, Seat};
use grid_core::Bitboard;
use rand_chacha::ChaCha8Rng;

use crate::hard::{Estimate, Expert};
use crate::position::Position;

/// Makes the logistic curve follow the normal distribution's.
const STEEPNESS: f32 = 1.7;
/// Real players pack less steadily than playouts do, by this factor in variance.
const UNSTEADINESS: f32 = 1.3;

/// A game in which `seat` has just had its turn.
pub(super) struct Outlook<'a> {
    pub game: &'a Driver,
    pub seat: Seat,
    pub position: Position<'a>,
    /// The lead in room that the search expects, if there are cells to fight for.
    pub contest: Option<Estimate>,
    pub expert: &'a Expert,
}

impl Outlook<'_> {
    /// The chance as the game stands, and what it would be with a lead of `cost` more.
    pub fn chances(&self, cost: f32, work: u64, rng: &mut ChaCha8Rng) -> [f32; 2] {
        if let Some(loser) = self.game.forfeit() {
            return [f32::from(loser != self.seat); 2];
        }
        let margin = self.margin(work, rng);
        [margin, margin.plus(cost)].map(chance)
    }

    /// My final score less the enemy's, in cells.
    fn margin(&self, work: u64, rng: &mut ChaCha8Rng) -> Estimate {
        let seats = [self.seat, self.seat.other()];
        let [my_score, their_score] = seats.map(|seat| self.game.scores()[seat.index()] as f32);
        let cells_per_point = match self.game.protocol().dialect() {
            Dialect::Plateau => self.expert.mean_cells(),
            Dialect::Anfield => 1.0,
        };
        let sides = [self.position, self.position.flipped()];
        let rooms = match seats.map(|seat| self.game.is_in(seat)) {
            [true, true] => sides.map(|side| Some(side.ground())),
            are_in => [0, 1].map(|side| are_in[side].then(|| sides[side].reach())),
        };
        let [mine, theirs] = [0, 1].map(|side| match &rooms[side] {
            Some(room) => self.expert.yield_of(sides[side], room, work, rng),
            None => Estimate::default(),
        });
        let mut margin = Estimate {
            mean: (my_score - their_score) * cells_per_point + mine.mean - theirs.mean,
            variance: (mine.variance + theirs.variance) * UNSTEADINESS,
        };
        // The search knows better than the rooms' borders who will get the open cells.
        if let (Some(contest), [Some(mine), Some(theirs)]) = (self.contest, &rooms) {
            margin.mean += contest.mean - (mine.count() as f32 - theirs.count() as f32);
            margin.variance += contest.variance;
        }
        margin
    }
}

/// The chance that `margin` ends above 0. A tie counts half.
fn chance(margin: Estimate) -> f32 {
    match margin.z_score() {
        score if score.is_nan() => 0.5,
        score => 1.0 / (1.0 + (-STEEPNESS * score).exp()),
    }
}
