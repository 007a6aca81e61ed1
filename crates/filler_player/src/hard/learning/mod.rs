//! Fits the judge to games of its own, by temporal differences.

mod least_squares;
mod ownership;
mod starts;

use fearless_simd::Simd;
use filler_rules::{Board, Protocol, Seat};
use grid_core::{Bitboard, Size};
use rand::RngCore;

pub use self::ownership::learn_ownership;
pub use self::starts::Variety;
use super::deck::{Deck, Futures};
use super::field::Field;
use super::judge::Judge;
use super::machine::{self, Machine, Task};
use super::policy::{Care, Policy};
use super::weights::Weights;
use crate::position::Position;

/// The moves that the judge chooses among.
const WIDTH: usize = 10;
/// By a ply for each this many cells the borders have settled, and the nearer side gets what is open.
const CELLS_PER_PLY: usize = 5;
/// They have also settled once this many moves in a row were not worth making.
const IDLE_PLIES: usize = 4;

/// The weight of each feature, for `models/features.txt`, fitted from nothing to `games` games on
/// `board`; `None` if that has no pieces. The same arguments give the same result on any processor.
pub fn learn_judge(
    protocol: Protocol,
    board: &Board,
    variety: Variety,
    games: u32,
    mut rng: &mut dyn RngCore,
) -> Option<Vec<f32>> {
    let deck = Deck::new(protocol.dialect(), board.size(), &mut rng)?;
    let position = Position::new(board, Seat::One, protocol.edges());
    let course = Course {
        position,
        variety,
        games,
        deck,
        rng,
    };
    Some(machine::run(position, course))
}

struct Course<'a> {
    position: Position<'a>,
    variety: Variety,
    games: u32,
    deck: Deck,
    rng: &'a mut dyn RngCore,
}

impl Task for Course<'_> {
    type Output = Vec<f32>;

    fn run<S: Simd, B: Bitboard>(mut self, machine: &Machine<S, B>) -> Vec<f32> {
        let judge = Judge::for_cells(self.deck.dialect, self.position);
        let mut school = School {
            size: self.position.size(),
            standard: machine.field(self.position),
            variety: self.variety,
            futures: self.deck.futures(&mut self.rng),
            policy: Policy::new(machine),
            rng: self.rng,
        };
        least_squares::fit(&mut school, judge, self.games).to_vec()
    }
}

/// Where a judge plays itself.
struct School<'a, S, B> {
    size: Size,
    standard: Field<B>,
    variety: Variety,
    futures: Futures<'a>,
    policy: Policy<'a, S, B>,
    rng: &'a mut dyn RngCore,
}

/// The position after each move of one contest, from the side that made it.
struct Game<B> {
    positions: Vec<Field<B>>,
    /// The final lead, in cells, of the side that moved last.
    result: f32,
}

impl<S: Simd, B: Bitboard> School<'_, S, B> {
    fn play(&mut self, judge: &Judge, number: u32) -> Game<B> {
        let weights = Weights::default();
        let care = Care {
            width: WIDTH,
            denial: weights.denial,
        };
        let mut field = self.variety.start(&self.standard, self.size, &mut self.rng);
        let (mut positions, mut idle_plies) = (Vec::new(), 0);
        while positions.len() <= self.size.area() / CELLS_PER_PLY && idle_plies < IDLE_PLIES {
            let piece = self.futures.piece(number, positions.len());
            let next = self.policy.judged_move(judge, &field, piece, care);
            let lead = self.policy.lead_after(judge, &next).mean;
            if lead - self.policy.lead(judge, &field).mean < weights.least_gain {
                idle_plies += 1;
            } else {
                (field, idle_plies) = (next.field, 0);
            }
            positions.push(field.clone());
            field = field.flipped();
        }
        // Each survey gives the ties to the other side.
        let lead = self.policy.survey(&field) - self.policy.survey(&field.flipped());
        let result = -lead as f32 / 2.0;
        Game { positions, result }
    }
}
