//! The evaluation: how far ahead the player who has just moved will be when the contest is over.

use filler_rules::wire::Dialect;

use super::estimate::Estimate;
use super::features::{Features, unsettled};
use super::model;
use super::weights::Weights;
use crate::position::Position;

/// A lead strays by about one part in this many of the board, over a whole game.
const PARTS: f32 = 15.0;

/// A weighted sum of the features, and how far the game may stray from that.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub weights: &'a Features,
    /// The variance that is left once the contest is over.
    luck: f32,
    /// The variance that the contest adds, for each unit of [`unsettled`].
    risk: f32,
}

impl Judge<'_> {
    /// It settles the borders when it is ahead, and keeps them open when it is behind, even at a
    /// cost in cells.
    pub fn for_winning(dialect: Dialect, position: Position, weights: &Weights) -> Self {
        let area = position.size().area() as f32;
        Self {
            luck: weights.luck * area,
            risk: weights.risk / area.sqrt(),
            ..Self::for_cells(dialect, position)
        }
    }

    /// It gives every position the same variance, and so prefers the greatest lead.
    pub fn for_cells(dialect: Dialect, position: Position) -> Self {
        let size = position.size();
        Self {
            weights: model::feature_weights(dialect, position.edges, size),
            luck: (size.area() as f32 / PARTS).powi(2),
            risk: 0.0,
        }
    }

    /// The same judge with other `weights`.
    pub fn with_weights(self, weights: &Features) -> Judge<'_> {
        Judge { weights, ..self }
    }

    /// The final lead from a position with these `features`, and this `bank`.
    pub fn lead(&self, bank: i32, features: &Features) -> Estimate {
        let terms = features.iter().zip(self.weights);
        Estimate {
            mean: bank as f32 + terms.map(|(count, weight)| count * weight).sum::<f32>(),
            variance: self.luck + self.risk * unsettled(features),
        }
    }
}

#[cfg(test)]
mod tests {
    use filler_rules::Edges;
    use grid_core::Grid;

    use super::*;
    use crate::hard::features::{FEATURES, features};
    use crate::hard::field::Field;

    #[test]
    fn an_open_contest_suits_whoever_is_behind() {
        let [mine, theirs] = ["X.... ..... .....", "..... ..... ....X"].map(Grid::from_picture);
        let free = !&(&mine | &theirs);
        let position = Position {
            free: &free,
            mine: &mine,
            theirs: &theirs,
            edges: Edges::Strict,
        };
        let judge = Judge::for_winning(Dialect::Plateau, position, &Weights::default());
        let judge = judge.with_weights(&[0.0; FEATURES]);
        let open = features(&Field::new(free, mine, theirs), &mut 0);
        let prefers_open =
            |bank| judge.lead(bank, &open).z_score() > judge.lead(bank, &[0.0; FEATURES]).z_score();
        assert_eq!([-5, 5].map(prefers_open), [true, false]);
    }
}
