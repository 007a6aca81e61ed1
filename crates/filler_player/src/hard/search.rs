//! All that is known when one move is chosen.

use grid_core::{Grid, Piece, Point};
use rand_chacha::ChaCha8Rng;

use super::contact::{Contact, SIDE, Star};
use super::deck::{Deck, Futures};
use super::weights::Weights;
use crate::position::Position;

/// A piece to place.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    pub position: Position<'a>,
    pub piece: &'a Piece,
    /// The anchors of the legal moves, of which there is at least one.
    pub moves: &'a [Point],
    pub enemy_is_out: bool,
}

/// A turn, made ready for the search.
pub(super) struct Search<'a> {
    pub turn: Turn<'a>,
    /// The free cells that are mine to pack.
    pub room: Grid,
    pub contact: Contact,
    stars: Vec<Star>,
    pub futures: Futures<'a>,
    pub weights: &'a Weights,
}

impl<'a> Search<'a> {
    pub fn new(turn: Turn<'a>, deck: &'a Deck, weights: &'a Weights, rng: &mut ChaCha8Rng) -> Self {
        let room = if turn.enemy_is_out {
            turn.position.reach()
        } else {
            turn.position.room()
        };
        let contact = Contact::new(turn.position, &room, weights);
        let mut stars = Vec::new();
        contact.prepare(turn.piece, &mut stars);
        Self {
            turn,
            room,
            contact,
            stars,
            futures: deck.futures(rng),
            weights,
        }
    }

    /// How much the move at `anchor` touches, in sides of a cell, less a constant of the piece.
    pub fn snugness(&self, anchor: Point) -> f32 {
        self.contact.snugness(&self.stars, anchor) as f32 / SIDE
    }
}
