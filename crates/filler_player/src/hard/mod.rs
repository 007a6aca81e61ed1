//! The hard level: Monte Carlo playouts, first for territory and then for packing.

mod contact;
mod contest;
mod deck;
mod features;
mod field;
mod gains;
mod judge;
mod learning;
mod machine;
mod model;
mod network;
mod packing;
mod policy;
mod race;
#[cfg(test)]
mod samples;
mod vector_grid;
mod weights;

use fearless_simd::Simd;
use grid_core::{Bitboard, Grid, Piece, Point, Size};
use rand_chacha::ChaCha8Rng;

pub use learning::{Learned, learn};
pub use weights::Weights;

use crate::budget::Budget;
use crate::medium;
use crate::position::Position;
use contact::{Contact, Star};
use deck::{Deck, Futures};
use machine::{Machine, Task};

/// On a larger board, even ranking the moves could take too long.
const LARGEST_AREA: usize = 160 * 160;

/// What the hard level remembers between moves.
pub(crate) struct Hard {
    weights: Weights,
    deck: Option<(Size, Deck)>,
    /// The enemy's cells at my last move. If it has no more now, it is out.
    enemy_cells: Option<usize>,
}

impl Hard {
    pub fn new(weights: Weights) -> Self {
        Self {
            weights,
            deck: None,
            enemy_cells: None,
        }
    }

    /// The best of `moves`, which is not empty.
    pub fn choose(
        &mut self,
        position: Position,
        piece: &Piece,
        moves: Vec<Point>,
        budget: &mut Budget,
        rng: &mut ChaCha8Rng,
    ) -> Point {
        let size = position.size();
        if size.area() > LARGEST_AREA {
            return medium::choose(position, piece, moves, budget);
        }
        let enemy_cells = position.theirs.count();
        let enemy_is_out = self.enemy_cells.replace(enemy_cells) == Some(enemy_cells);
        if self
            .deck
            .as_ref()
            .is_none_or(|(dealt_for, _)| *dealt_for != size)
        {
            self.deck = Deck::new(size, rng).map(|deck| (size, deck));
        }
        let Some((_, deck)) = &self.deck else {
            return medium::choose(position, piece, moves, budget);
        };

        let room = if enemy_is_out {
            position.reach()
        } else {
            position.room()
        };
        let contact = Contact::new(position, &room, &self.weights);
        let mut stars = Vec::new();
        contact.prepare(piece, &mut stars);
        let search = Search {
            position,
            piece,
            moves: &moves,
            enemy_is_out,
            room,
            contact,
            stars,
            deck,
            futures: deck.futures(rng),
            weights: &self.weights,
        };
        machine::run(size, (search, budget))
    }
}

/// All that is known when one move is chosen.
struct Search<'a> {
    position: Position<'a>,
    piece: &'a Piece,
    moves: &'a [Point],
    enemy_is_out: bool,
    /// The free cells that are mine to pack.
    room: Grid,
    contact: Contact,
    stars: Vec<Star>,
    deck: &'a Deck,
    futures: Futures<'a>,
    weights: &'a Weights,
}

impl Search<'_> {
    fn snugness(&self, anchor: Point) -> i32 {
        self.contact.snugness(&self.stars, anchor)
    }
}

impl Task for (Search<'_>, &mut Budget) {
    type Output = Point;

    fn run<S: Simd, B: Bitboard>(self, machine: &Machine<S, B>) -> Point {
        let (search, budget) = self;
        if !search.enemy_is_out
            && let Some(anchor) = contest::choose(&search, machine, budget)
        {
            return anchor;
        }
        packing::choose(&search, machine, budget)
    }
}
