//! The evaluation: how far ahead the player who has just moved will be when the contest is over.

use filler_rules::wire::Dialect;
use grid_core::{Bitboard, Size};
use neural::dot;

use super::features::Features;
use super::field::Field;
use super::model;
use super::network::{Inputs, Network};
use crate::position::Position;

/// A lead of one part in this many of the board is a typical one.
const PARTS: f32 = 6.0;
/// The passes that stand for one use of the network.
const NETWORK_PASSES: u64 = 80;

/// A weighted sum of the features, corrected by a network if there is one.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub weights: &'a Features,
    pub network: Option<&'a Network>,
    pub size: Size,
    /// The cells in a typical lead.
    pub unit: f32,
}

impl Judge<'_> {
    /// The judge that wins most. A network shrinks a lead that is in doubt.
    pub fn strongest(dialect: Dialect, position: Position) -> Self {
        Self {
            network: model::network(dialect, position.edges, position.size()),
            ..Self::plain(dialect, position)
        }
    }

    /// The judge whose lead is the mean number of cells.
    pub fn plain(dialect: Dialect, position: Position) -> Self {
        let size = position.size();
        Self {
            weights: model::feature_weights(dialect, position.edges, size),
            network: None,
            size,
            unit: size.area() as f32 / PARTS,
        }
    }

    /// The expected lead, in cells.
    #[inline(always)]
    pub fn lead<B: Bitboard>(
        &self,
        field: &Field<B>,
        features: &Features,
        passes: &mut u64,
    ) -> f32 {
        let lead = self.sum(field, features);
        let Some(network) = self.network else {
            return lead;
        };
        *passes += NETWORK_PASSES;
        let inputs = Inputs::new(field, self.size, features, lead, self.unit);
        lead + inputs.activate(network).output * self.unit
    }

    /// The lead before the network's correction.
    #[inline(always)]
    pub fn sum<B>(&self, field: &Field<B>, features: &Features) -> f32 {
        field.bank as f32 + dot(features, self.weights)
    }
}

/// A lead as a result from -1 to 1. A large lead gains little by growing, so the player who is
/// ahead plays safe, and the one behind takes risks.
#[inline(always)]
pub(super) fn outcome(lead: f32) -> f32 {
    lead / (1.0 + lead * lead).sqrt()
}
