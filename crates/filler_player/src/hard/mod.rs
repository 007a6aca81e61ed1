//! The hard level: Monte Carlo playouts, first for territory and then for packing.

mod contact;
mod contest;
mod deck;
mod packing;
mod probes;
mod race;
mod territory;
mod weights;

use grid_core::{Bitboard, FixedGrid, Grid, Piece, Point, Size};
use rand::Rng;

pub use weights::Weights;

use crate::budget::Budget;
use crate::medium;
use crate::position::{Position, Reach};
use deck::{Deck, Futures};

type SmallBoard = FixedGrid<u32, 16>;
type MediumBoard = FixedGrid<u64, 32>;

/// On a larger board the probes would lie too far apart to tell moves apart.
const LARGEST_AREA: usize = 200 * 200;

/// What the hard level remembers between moves.
pub(crate) struct Hard {
    weights: Weights,
    deck: Option<(Size, Deck)>,
    /// The enemy's cells at my last move. If they are no more now, it is out.
    enemy_cells: Option<usize>,
}

/// All that is known when one move is chosen.
struct Search<'a> {
    position: Position<'a>,
    piece: &'a Piece,
    moves: &'a [Point],
    deck: &'a Deck,
    futures: Futures<'a>,
    weights: &'a Weights,
    /// The work of finding where a piece fits.
    work_per_fit: u64,
    enemy_is_out: bool,
}

impl Hard {
    pub fn new(weights: Weights) -> Self {
        Self {
            weights,
            deck: None,
            enemy_cells: None,
        }
    }

    pub fn choose(
        &mut self,
        position: Position,
        piece: &Piece,
        moves: Vec<Point>,
        budget: &mut Budget,
        rng: &mut impl Rng,
    ) -> Point {
        let size = position.size();
        let enemy_cells = Some(position.theirs.count());
        let enemy_is_out = std::mem::replace(&mut self.enemy_cells, enemy_cells) == enemy_cells;
        if self
            .deck
            .as_ref()
            .is_none_or(|(dealt_for, _)| *dealt_for != size)
        {
            self.deck = Deck::new(size, rng).map(|deck| (size, deck));
        }
        let Some((_, deck)) = self.deck.as_ref().filter(|_| size.area() <= LARGEST_AREA) else {
            return medium::choose(position, piece, moves, budget);
        };
        let mut search = Search {
            position,
            piece,
            moves: &moves,
            deck,
            futures: deck.futures(rng),
            weights: &self.weights,
            work_per_fit: 0,
            enemy_is_out,
        };
        if SmallBoard::SIZE.holds(size) {
            search.on(&SmallBoard::EMPTY, budget)
        } else if MediumBoard::SIZE.holds(size) {
            search.work_per_fit = 100;
            search.on(&MediumBoard::EMPTY, budget)
        } else {
            search.work_per_fit = (20 * size.rows * size.cols.div_ceil(64)) as u64;
            search.on(&Grid::empty(size), budget)
        }
    }
}

impl Search<'_> {
    /// Searches with boards of the same kind as `empty`.
    fn on<B: Bitboard>(&self, empty: &B, budget: &mut Budget) -> Point {
        let reach = Reach::new(self.position);
        let fighting = (!self.enemy_is_out).then(|| contest::choose(self, empty, &reach, budget));
        fighting
            .flatten()
            .unwrap_or_else(|| packing::choose(self, empty, &reach.mine, budget))
    }
}

fn copy_onto<B: Bitboard>(empty: &B, cells: &Grid) -> B {
    empty.clone().with(cells.points())
}
