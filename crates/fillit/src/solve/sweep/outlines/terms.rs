//! What a question makes of the moves in a graph, which may have been built for an earlier one.
//!
//! That is sound because a packing of this position, with the pieces that have been fixed since, is
//! a packing of the earlier one, and meets or beats its pin. So it is a path through the graph.

use grid_core::{Bitboard, PackedGrid};

use super::graph::{ByMove, STAGES};
use crate::solve::piece_set::PieceSet;
use crate::solve::question::Question;
use crate::solve::stock::Placement;
use crate::solve::sweep::board::{LABELS, Origin};
use crate::solve::sweep::scan::{FORBIDDEN, Scan};

/// What a move does for a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// No packing makes it.
    Barred,
    /// It places none of the pieces left: it is a hole, or covers only cells of fixed pieces.
    Idle,
    Places {
        beats_pin: bool,
    },
}

/// A question, in the terms of a graph.
pub struct Terms {
    pub roles: ByMove<Role>,
    pub left: PieceSet,
    pub pin: Option<Placement>,
}

impl Terms {
    /// `scan` is the one that the graph was built from.
    pub fn new<const W: usize>(scan: &Scan, question: Question<W>) -> Self {
        let Question {
            stock,
            position,
            pin,
        } = question;
        let mut roles = Box::new([Role::Idle; STAGES * LABELS]);
        for (label, turned) in scan.shapes.iter().enumerate() {
            let shape = stock.shape(turned.number);
            let left = shape.count_in(position.left);
            let pin = pin.filter(|pin| pin.shape == shape.number);
            let fits = match (left, pin) {
                (0, _) => PackedGrid::EMPTY,
                // It has no twin to beat the pin for it.
                (1, Some(pin)) => question.anchors_before(pin),
                _ => shape.fits(position.free),
            };
            let anchors = turned.anchors.iter().enumerate();
            for (cell, &anchor) in anchors.filter(|&(_, &anchor)| anchor != FORBIDDEN) {
                let role = if fits.intersects(&PackedGrid::only(anchor.into())) {
                    let beats_pin = pin.is_some_and(|pin| anchor < pin.anchor);
                    Role::Places { beats_pin }
                } else if position
                    .free
                    .intersects(&shape.stencil.placed_at(anchor.into()))
                {
                    Role::Barred
                } else {
                    Role::Idle
                };
                roles[Origin::in_stage(label, cell, 0).move_index()] = role;
            }
        }
        Self {
            roles,
            left: position.left,
            pin,
        }
    }

    /// Whether these are the terms of the same position, with the same pin or a harder one.
    pub fn is_as_hard_as(&self, other: &Self) -> bool {
        self.left == other.left
            && match (self.pin, other.pin) {
                (Some(pin), Some(old)) => pin.shape == old.shape && pin.anchor <= old.anchor,
                (pin, old) => pin == old,
            }
    }

    pub fn role(&self, origin: Origin) -> Role {
        self.roles[origin.move_index()]
    }
}
