//! Fits the judge to games of its own, by temporal differences.

mod descent;
mod least_squares;
mod ownership;
mod starts;

use fearless_simd::Simd;
use filler_rules::wire::Layout;
use filler_rules::{Board, Edges, Protocol, Seat};
use grid_core::{Bitboard, Size};
use rand::{Rng, RngCore};

pub use self::ownership::learn_ownership;
use self::starts::Variety;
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

/// What [`learn`] found.
pub struct Learned {
    /// The worth of each feature, for `models/features.txt`.
    pub feature_weights: Vec<f32>,
    /// The network, for the `models` folder, or nothing if none was trained.
    pub file: Vec<u8>,
}

/// [`learn_under`] École 42's written rules.
pub fn learn(board: &Board, games: u32, with_network: bool, rng: impl Rng) -> Option<Learned> {
    let protocol = Protocol::Plateau {
        layout: Layout::Original,
        edges: Edges::Strict,
    };
    learn_under(protocol, board, games, with_network, rng)
}

/// Fits the hard level's evaluation to `games` games on `board`; `None` if that has no pieces.
///
/// It fits the features' weights from nothing, or a network that corrects the weights in use.
/// The same arguments give the same result on any processor.
pub fn learn_under(
    protocol: Protocol,
    board: &Board,
    games: u32,
    with_network: bool,
    mut rng: impl Rng,
) -> Option<Learned> {
    learn_with(protocol, board, games, with_network, &mut rng)
}

/// It is not generic, so that no caller has to compile the search again.
fn learn_with(
    protocol: Protocol,
    board: &Board,
    games: u32,
    with_network: bool,
    mut rng: &mut dyn RngCore,
) -> Option<Learned> {
    let deck = Deck::new(protocol.dialect(), board.size(), &mut rng)?;
    let position = Position::new(board, Seat::One, protocol.edges());
    let course = Course {
        position,
        games,
        with_network,
        deck,
        rng,
    };
    Some(machine::run(position, course))
}

struct Course<'a> {
    position: Position<'a>,
    games: u32,
    with_network: bool,
    deck: Deck,
    rng: &'a mut dyn RngCore,
}

impl Task for Course<'_> {
    type Output = Learned;

    fn run<S: Simd, B: Bitboard>(mut self, machine: &Machine<S, B>) -> Learned {
        let judge = Judge::plain(self.deck.dialect, self.position);
        let has_network = Judge::strongest(self.deck.dialect, self.position)
            .network
            .is_some();
        let mut school = School {
            size: self.position.size(),
            standard: machine.field(self.position),
            variety: if self.with_network || has_network {
                Variety::FOR_ONE_MAP
            } else {
                Variety::FOR_ANY_MAP
            },
            futures: self.deck.futures(&mut self.rng),
            policy: Policy::new(machine),
            rng: self.rng,
        };
        if self.with_network {
            Learned {
                feature_weights: judge.weights.to_vec(),
                file: descent::train(&mut school, machine, judge, self.games).into_bytes(),
            }
        } else {
            Learned {
                feature_weights: least_squares::fit(&mut school, judge, self.games).to_vec(),
                file: Vec::new(),
            }
        }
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
            let lead = next
                .lead
                .unwrap_or_else(|| self.policy.lead(judge, &next.field));
            if lead - self.policy.lead(judge, &field) < weights.least_gain {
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
