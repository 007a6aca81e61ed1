//! The evaluation: how far ahead the player who has just moved will be when the contest is over.

use grid_core::{Bitboard, Size};
use neural::dot;

use super::features::{Features, features};
use super::field::Field;
use super::model::Model;

/// A lead of one part in this many of the board is a typical one.
const PARTS: f32 = 8.0;

/// A model, on the scale of one board.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub model: &'a Model,
    /// The cells in a lead of 1.
    pub unit: f32,
}

impl Judge<'_> {
    pub fn for_board(size: Size) -> Self {
        Self {
            model: Model::for_board(size),
            unit: size.area() as f32 / PARTS,
        }
    }

    /// The features, in [units](Self::unit).
    #[inline(always)]
    pub fn inputs<B: Bitboard>(&self, field: &Field<B>, passes: &mut u64) -> Features {
        let mut inputs = features(field, passes);
        for input in &mut inputs {
            *input /= self.unit;
        }
        inputs
    }

    /// The expected lead, in [units](Self::unit).
    #[inline(always)]
    pub fn lead<B: Bitboard>(&self, field: &Field<B>, passes: &mut u64) -> f32 {
        if field.open.is_empty() {
            return field.bank as f32 / self.unit;
        }
        let inputs = self.inputs(field, passes);
        let Some(network) = &self.model.network else {
            return dot(&inputs, &self.model.weights);
        };
        *passes += 80;
        dot(&inputs, &self.model.weights) + network.evaluate(field, &inputs).output
    }
}

/// A lead as a result from -1 to 1. A large lead gains little by growing, so the player who is
/// ahead plays safe, and the one behind takes risks.
#[inline(always)]
pub(super) fn outcome(lead: f32) -> f32 {
    lead / (1.0 + lead * lead).sqrt()
}
