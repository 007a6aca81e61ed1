//! Made-up positions, each with one difficulty and at most one legal move.
//!
//! Each is a board from a random game and a dealt piece, with a few more cells for the opponent.
//! Noise would be simpler, but might upset a player that is right in every real game.

use filler_rules::{Protocol, Seat};
use grid_core::{Bitboard, Direction, Grid, Piece, Point};
use rand::seq::IndexedRandom;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::game::{Game, MAP00, MAP01, MAP02};
use super::position::{Position, is_negative};

const GAMES: usize = 30;
const PIECES: usize = 200;
/// Blocking more moves than this would leave a board that looks like no game.
const MOST_MOVES: usize = 12;
/// Far more tries than the rarest wish needs.
const TRIES: usize = 100_000;
/// What players answer when they find nothing, which must not be right by luck.
pub const SURRENDERS: [Point; 2] = [Point::new(0, 0), Point::new(-1, -1)];

/// What is wanted of a position and its only move.
type Wish = fn(&Position, Point) -> bool;

#[derive(Clone)]
pub struct Puzzles {
    protocol: Protocol,
    boards: Vec<Position>,
    pieces: Vec<Piece>,
    random: ChaCha8Rng,
}

impl Puzzles {
    pub fn new(protocol: Protocol, mut random: ChaCha8Rng) -> Self {
        let mut boards = Vec::new();
        for seat in Seat::ALL.into_iter().cycle().take(GAMES) {
            let game = Game::new(protocol, MAP00, seat, ChaCha8Rng::from_rng(&mut random));
            let turns = random_turns(game);
            boards.extend_from_slice(&turns[turns.len() / 2..]);
        }
        for board in &mut boards {
            (board.seat, board.lower_case) = (Seat::One, board.lower_case.cleared());
        }
        // The middle map's pieces have more room in their boxes.
        let mut pieces = Vec::new();
        for mut dealer in [MAP00, MAP01].map(|map| map.dealer(protocol)) {
            for _ in 0..PIECES {
                let piece = dealer.deal(|| random.next_u32());
                pieces.extend([piece.trimmed(), piece]);
            }
        }
        pieces.retain(|piece| boards[0].size().holds(piece.size()));
        Self {
            protocol,
            boards,
            pieces,
            random,
        }
    }

    pub fn negative_offsets(&mut self) -> Vec<Position> {
        self.each(&[
            |_, at| at.row < 0 && at.col > 0,
            |_, at| at.col < 0 && at.row > 0,
            |it, at| is_negative(at) && !it.touches_edge(at),
            |_, at| at.row < -1,
            |_, at| at.col < -1,
        ])
    }

    pub fn edges(&mut self) -> Vec<Position> {
        fn last(it: &Position) -> Point {
            Point::new(it.size().rows as i32 - 1, it.size().cols as i32 - 1)
        }
        let mut positions = self.each(&[
            |it, at| is_snug(it) && it.far_corner(at).row == last(it).row,
            |it, at| is_snug(it) && it.far_corner(at).col == last(it).col,
            |it, at| is_snug(it) && at.row == 0,
            |it, at| is_snug(it) && at.col == 0,
            |it, at| is_snug(it) && it.piece.size().rows == 1 && at.row == last(it).row,
            |it, at| is_snug(it) && it.piece.size().cols == 1 && at.col == last(it).col,
            |it, at| !is_negative(at) && it.far_corner(at).row > last(it).row,
            |it, at| !is_negative(at) && it.far_corner(at).col > last(it).col,
        ]);
        positions.extend(self.each(&[|it, at| !it.box_reaches_edge(at) && tempts_to_wrap(it)]));
        positions
    }

    pub fn hard_to_find(&mut self) -> Vec<Position> {
        let wishes: [Wish; 10] = [
            |it, at| it.mine.contains(at + it.piece.anchor()),
            |it, at| {
                it.cells_at(at)
                    .last()
                    .is_some_and(|cell| it.mine.contains(cell))
            },
            |it, at| it.piece.cells().len() > 4 && !it.mine.contains(at + it.piece.anchor()),
            |it, at| {
                it.piece
                    .size()
                    .points()
                    .any(|cell| it.theirs.contains(at + cell))
            },
            |it, _| it.padding().row > 0 && it.padding().col > 0,
            |it, at| !placed(it, at).grown().grown().intersects(&it.theirs),
            |it, at| {
                !(placed(it, at) & &it.mine)
                    .neighbours()
                    .intersects(&(!&it.mine - &it.theirs))
            },
            |it, at| at.row as usize > it.size().rows / 2,
            |it, at| at.col as usize > it.size().cols / 2,
            |it, at| {
                !(placed(it, at) & &it.mine)
                    .neighbours()
                    .intersects(&placed(it, at))
            },
        ];
        let found = wishes
            .map(|wish| self.with_one_move(|it, at| !it.box_reaches_edge(at) && wish(it, at)));
        found.into_iter().flatten().collect()
    }

    /// In each seat: the one move rests on a lower-case cell, or one that is not free looks so.
    pub fn lower_case(&mut self) -> Vec<Position> {
        let mut positions = Vec::new();
        for seat in Seat::ALL {
            let choices: [fn(&Position) -> Grid; 3] = [
                |it| placed(it, it.legal_moves()[0]).grown() & &it.mine,
                |it| it.theirs.clone(),
                |it| it.mine.clone(),
            ];
            for lower_case in choices {
                let found = self.with_one_move(|it, at| {
                    is_snug(it)
                        && !it.box_reaches_edge(at)
                        && it.mine.grown().intersects(&it.theirs)
                });
                positions.extend(found.map(|it| Position {
                    seat,
                    lower_case: lower_case(&it),
                    ..it
                }));
            }
        }
        positions
    }

    pub fn no_legal_move(&mut self) -> Vec<Position> {
        let found = [(); 2].map(|()| self.find(|it| it.legal_moves().is_empty().then_some(it)));
        found.into_iter().flatten().collect()
    }

    /// The middle and the end of a game on the largest map.
    pub fn crowded(&mut self) -> Vec<Position> {
        let random = ChaCha8Rng::from_rng(&mut self.random);
        let turns = random_turns(Game::new(self.protocol, MAP02, Seat::One, random));
        [4, 8]
            .map(|tenths| turns[turns.len() * tenths / 10].clone())
            .into()
    }

    fn each(&mut self, wishes: &[Wish]) -> Vec<Position> {
        wishes
            .iter()
            .filter_map(|wish| self.with_one_move(wish))
            .collect()
    }

    fn with_one_move(&mut self, wish: impl Fn(&Position, Point) -> bool) -> Option<Position> {
        self.find(|position| {
            let moves = position.legal_moves();
            let is_no_luck = |&corner: &Point| position.cover(corner).mine == 0;
            if moves.len() > MOST_MOVES || !SURRENDERS.iter().all(is_no_luck) {
                return None;
            }
            let only = moves.into_iter().find(|&corner| wish(&position, corner))?;
            with_the_others_blocked(position, only).filter(|it| wish(it, only))
        })
    }

    fn find(&mut self, adapt: impl Fn(Position) -> Option<Position>) -> Option<Position> {
        (0..TRIES).find_map(|_| {
            let mut position = self.boards.choose(&mut self.random)?.clone();
            position.piece = self.pieces.choose(&mut self.random)?.clone();
            adapt(position)
        })
    }
}

/// Gives the opponent a cell that each move but one needs.
fn with_the_others_blocked(mut position: Position, only: Point) -> Option<Position> {
    let kept = placed(&position, only) | &position.mine;
    while let Some(other) = position
        .legal_moves()
        .into_iter()
        .find(|&corner| corner != only)
    {
        let blocker = position
            .cells_at(other)
            .find(|&cell| !kept.contains(cell))?;
        position.theirs.insert(blocker);
    }
    Some(position)
}

fn random_turns(mut game: Game) -> Vec<Position> {
    let mut turns = Vec::new();
    while let Some(position) = game.next_turn() {
        turns.push(position.clone());
        game.play_at_random();
    }
    turns
}

fn placed(position: &Position, corner: Point) -> Grid {
    position.mine.cleared().with(position.cells_at(corner))
}

/// Whether the piece's box has no empty row or column round it.
fn is_snug(position: &Position) -> bool {
    position.piece == position.piece.trimmed()
}

/// Whether there would be another move if the row above the board were the bottom one.
fn tempts_to_wrap(position: &Position) -> bool {
    let size = position.size();
    let wrapped = position.reframed(Direction::Up.offset(), size).but(|it| {
        let top_row = (0..size.cols as i32).map(|col| Point::new(0, col));
        for cell in top_row {
            let below = Point::new(size.rows as i32 - 1, cell.col);
            if !position.mine.contains(below) && !position.theirs.contains(below) {
                it.theirs.remove(cell);
            }
        }
    });
    wrapped.legal_moves().len() > position.legal_moves().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_wish_is_granted() {
        for (protocol, seed) in [Protocol::PLATEAU, Protocol::Anfield]
            .into_iter()
            .cycle()
            .zip(0..8)
        {
            let mut puzzles = Puzzles::new(protocol, ChaCha8Rng::seed_from_u64(seed));
            let sets = [
                puzzles.negative_offsets(),
                puzzles.edges(),
                puzzles.hard_to_find(),
                puzzles.lower_case(),
            ];
            assert_eq!(sets.each_ref().map(Vec::len), [5, 9, 10, 6]);
            assert!(sets.iter().flatten().all(|it| it.legal_moves().len() == 1));
            assert_eq!(puzzles.no_legal_move().len(), 2);
        }
    }
}
