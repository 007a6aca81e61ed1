//! Games on the schools' maps, against an opponent that plays at random.

use filler_rules::{Dealer, Protocol, Seat};
use grid_core::{Bitboard, Grid, Piece, Point, Size};
use rand::RngCore;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::position::{Delivery, Position};

/// A piece that fits nowhere is dealt again this often, so that a game goes on until it is crowded.
const DEALS: usize = 10;

/// One of the three maps that each school has: rows, columns and both starts, at 42 and at 01-edu.
#[derive(Clone, Copy)]
pub struct StandardMap([[(i32, i32); 3]; 2]);

pub const MAP00: StandardMap =
    StandardMap([[(15, 17), (8, 2), (12, 14)], [(15, 20), (2, 9), (12, 9)]]);
pub const MAP01: StandardMap =
    StandardMap([[(24, 40), (3, 3), (19, 32)], [(30, 40), (3, 4), (26, 32)]]);
pub const MAP02: StandardMap = StandardMap([
    [(100, 99), (69, 70), (29, 30)],
    [(100, 99), (71, 70), (25, 25)],
]);

impl StandardMap {
    /// The first turn, with the plainest piece that is not square.
    pub fn opening(self, protocol: Protocol, seat: Seat) -> Position {
        let [(rows, cols), one, two] = self.0[usize::from(protocol == Protocol::Anfield)];
        let empty = Grid::empty(Size::new(rows as usize, cols as usize));
        let start = |(row, col)| empty.clone().with([Point::new(row, col)]);
        let first = Position {
            protocol,
            seat: Seat::One,
            mine: start(one),
            theirs: start(two),
            lower_case: empty.clone(),
            piece: Piece::from_picture("**"),
            delivery: Delivery::ByMessage,
        };
        if seat == Seat::One {
            first
        } else {
            first.turned_over()
        }
    }

    pub fn dealer(self, protocol: Protocol) -> Dealer {
        let size = self.opening(protocol, Seat::One).size();
        Dealer::new(protocol, size).expect("a standard map has pieces")
    }
}

pub struct Game {
    position: Position,
    /// The legal moves for the piece that was dealt last.
    moves: Vec<Point>,
    dealer: Dealer,
    random: ChaCha8Rng,
}

impl Game {
    pub fn new(protocol: Protocol, map: StandardMap, seat: Seat, random: ChaCha8Rng) -> Self {
        let mut game = Self {
            position: map.opening(protocol, seat),
            moves: Vec::new(),
            dealer: map.dealer(protocol),
            random,
        };
        if seat == Seat::Two {
            game.let_the_opponent_play();
        }
        game
    }

    /// Deals the player a piece that fits, unless the board is too full.
    pub fn next_turn(&mut self) -> Option<&Position> {
        let fits = (0..DEALS).any(|_| {
            self.position.piece = self.dealer.deal(|| self.random.next_u32());
            self.moves = self.position.legal_moves();
            !self.moves.is_empty()
        });
        fits.then_some(&self.position)
    }

    /// Makes the player's move, which must be legal, and the opponent's.
    pub fn play(&mut self, corner: Point) {
        self.place(corner);
        self.let_the_opponent_play();
    }

    pub fn play_at_random(&mut self) {
        let corner = self.random_move();
        self.play(corner);
    }

    fn let_the_opponent_play(&mut self) {
        self.position = self.position.turned_over();
        if self.next_turn().is_some() {
            let corner = self.random_move();
            self.place(corner);
        }
        self.position = self.position.turned_over();
    }

    fn random_move(&mut self) -> Point {
        *self
            .moves
            .choose(&mut self.random)
            .expect("the piece was dealt to fit")
    }

    fn place(&mut self, corner: Point) {
        let position = &mut self.position;
        let cells = position.mine.cleared().with(position.cells_at(corner));
        position.mine |= &cells;
        // 42's referee shows players no lower case.
        if position.protocol == Protocol::Anfield {
            position.lower_case = (position.lower_case.clone() - &position.mine) | &cells;
        }
    }
}
