//! Fits the judge to games of its own, by temporal differences.

use fearless_simd::Simd;
use filler_rules::wire::Dialect;
use filler_rules::{Board, Edges, Seat};
use grid_core::{Bitboard, Point, Size};
use neural::{Adam, add_scaled, dot};
use rand::Rng;

use super::deck::{Deck, Futures};
use super::features::FEATURES;
use super::field::Field;
use super::judge::{Judge, outcome};
use super::machine::{self, Machine, Task};
use super::model::Model;
use super::network::{Activations, FIRST, Network};
use super::policy::Policy;
use super::weights::FEATURE_WEIGHTS;
use crate::position::Position;

/// How much of a position's target comes from the rest of the game, and not from the next position.
const LAMBDA: f32 = 0.4;
const LEARNING_RATE: f32 = 0.001;
const GAMES_PER_STEP: u32 = 32;
/// The moves that the judge chooses among.
const WIDTH: usize = 7;
/// The share of games against the greedy policy. The rest are against the judge itself.
const GREEDY_GAMES: f64 = 0.6;
/// The share of games from random starting cells.
const RANDOM_STARTS: f64 = 0.15;
/// By a ply for each this many cells the borders have settled, and the nearer side gets what is open.
const CELLS_PER_PLY: usize = 6;
/// The gradient that passes a unit of the second layer while it is off, so that it can recover.
const LEAK: f32 = 0.02;

/// What [`learn`] found.
pub struct Learned {
    /// The worth of each feature, for `weights.rs`.
    pub feature_weights: Vec<f32>,
    /// The whole model, for the `models` folder.
    pub file: Vec<u8>,
}

/// Fits the hard level's evaluation to `games` games on `board`; `None` if that has no pieces.
pub fn learn(board: &Board, games: u32, with_network: bool, mut rng: impl Rng) -> Option<Learned> {
    let deck = Deck::new(Dialect::Plateau, board.size(), &mut rng)?;
    Some(machine::run(
        Position::new(board, Seat::One, Edges::Strict),
        Course {
            board,
            games,
            with_network,
            deck,
            rng,
        },
    ))
}

struct Course<'a, R> {
    board: &'a Board,
    games: u32,
    with_network: bool,
    deck: Deck,
    rng: R,
}

impl<R: Rng> Task for Course<'_, R> {
    type Output = Learned;

    fn run<S: Simd, B: Bitboard>(mut self, machine: &Machine<S, B>) -> Learned {
        let size = self.board.size();
        let mut policy = Policy::new(machine);
        let mut model = Model::initial(size, self.with_network, &mut self.rng);
        let (mut optimiser, mut gradient) = (Adam::default(), model.clone());
        gradient.parts().for_each(|part| part.fill(0.0));
        let standard = machine.field(Position::new(self.board, Seat::One, Edges::Strict));
        let futures = self.deck.futures(&mut self.rng);
        for game in 0..self.games {
            let start = if self.rng.random_bool(RANDOM_STARTS) {
                with_random_starts(&standard, &mut self.rng)
            } else {
                standard.clone()
            };
            let greedy_side = self
                .rng
                .random_bool(GREEDY_GAMES)
                .then(|| self.rng.random_range(0..2));
            let judge = Judge {
                model: &model,
                ..Judge::for_board(size)
            };
            let rules = Game {
                judge,
                futures: &futures,
                number: game,
                greedy_side,
                plies: size.area() / CELLS_PER_PLY / 2 * 2,
            };
            for (positions, result) in rules.play(start, &mut policy) {
                machine.simd.vectorize(
                    #[inline(always)]
                    || gradient.add_errors(&judge, &positions, result),
                );
            }
            if (game + 1) % GAMES_PER_STEP == 0 {
                let share_left = 1.0 - game as f32 / self.games as f32;
                optimiser.step(
                    model.parts().zip(gradient.parts()),
                    LEARNING_RATE * share_left,
                );
            }
        }
        Learned {
            feature_weights: model.weights.to_vec(),
            file: model.into_bytes(),
        }
    }
}

fn with_random_starts<B: Bitboard>(field: &Field<B>, rng: &mut impl Rng) -> Field<B> {
    let floor = field.free.clone() | &field.mine | &field.theirs;
    let mut cells: Vec<Point> = floor.points().collect();
    let mut start = || {
        floor
            .cleared()
            .with([cells.swap_remove(rng.random_range(0..cells.len()))])
    };
    let (mine, theirs) = (start(), start());
    Field::new(floor - &mine - &theirs, mine, theirs)
}

struct Game<'a> {
    judge: Judge<'a>,
    futures: &'a Futures<'a>,
    number: u32,
    greedy_side: Option<usize>,
    plies: usize,
}

impl Game<'_> {
    /// For each side, the positions that the judge chose for it, and its result.
    fn play<S: Simd, B: Bitboard>(
        &self,
        mut field: Field<B>,
        policy: &mut Policy<S, B>,
    ) -> [(Vec<Field<B>>, f32); 2] {
        let mut chosen = [Vec::new(), Vec::new()];
        for ply in 0..self.plies {
            let (side, piece) = (ply % 2, self.futures.piece(self.number, ply));
            if self.greedy_side == Some(side) {
                field = policy.greedy_move(&field, piece);
            } else {
                field = policy.judged_move(&self.judge, &field, piece, WIDTH).0;
                chosen[side].push(field.clone());
            }
            field = field.flipped();
        }
        // Each survey gives the ties to the other side.
        let lead = (policy.survey(&field) - policy.survey(&field.flipped())) as f32 / 2.0;
        let result = outcome(lead / self.judge.unit);
        let [first, second] = chosen;
        [(first, result), (second, -result)]
    }
}

impl Model {
    fn initial(size: Size, with_network: bool, rng: &mut impl Rng) -> Self {
        let network = with_network.then(|| {
            let mut network = Network::zero(size);
            let [first, second, output] = network.layers();
            // The cells' rows start at 0, so that a cell that is seldom seen adds no noise.
            let feature_rows = first.len() - (FEATURES + 1) * FIRST;
            for (layer, spread) in [
                (&mut first[feature_rows..], 0.25),
                (second, 0.2),
                (output, 0.05),
            ] {
                layer.fill_with(|| rng.random_range(-spread..spread));
            }
            network
        });
        Self {
            weights: FEATURE_WEIGHTS,
            network,
        }
    }

    /// Adds the gradient of the errors that `judge` made on one side's `positions`.
    #[inline(always)]
    fn add_errors<B: Bitboard>(&mut self, judge: &Judge, positions: &[Field<B>], result: f32) {
        let mut target = result;
        for field in positions.iter().rev() {
            let inputs = judge.inputs(field, &mut 0);
            let units = judge.model.network.as_ref().map(
                #[inline(always)]
                |network| network.evaluate(field, &inputs),
            );
            let value = outcome(
                dot(&inputs, &judge.model.weights)
                    + units.as_ref().map_or(0.0, |units| units.output),
            );
            let error = value - target;
            add_scaled(&mut self.weights, error, &inputs);
            if let (Some(network), Some(gradient), Some(units)) =
                (judge.model.network.as_ref(), &mut self.network, &units)
            {
                let blame = backpropagate(network, units, error, gradient);
                network.for_each_input(
                    field,
                    &inputs,
                    #[inline(always)]
                    |row, input| add_scaled(&mut gradient.first[row], input, &blame),
                );
            }
            target = value + LAMBDA * (target - value);
        }
    }
}

/// Adds to the gradient of the last two layers, and returns each first-layer unit's part in `error`.
#[inline(always)]
fn backpropagate(
    network: &Network,
    units: &Activations,
    error: f32,
    gradient: &mut Network,
) -> [f32; FIRST] {
    add_scaled(&mut gradient.output, error, &units.second);
    let mut second = network.output;
    for (blame, &unit) in second.iter_mut().zip(&units.second) {
        *blame *= if unit > 0.0 { error } else { error * LEAK };
    }
    add_scaled(&mut gradient.second[FIRST], 1.0, &second);
    let mut first = [0.0; FIRST];
    for (index, &unit) in units
        .first
        .iter()
        .enumerate()
        .filter(|&(_, &unit)| unit > 0.0)
    {
        add_scaled(&mut gradient.second[index], unit, &second);
        first[index] = dot(&network.second[index], &second);
    }
    first
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::hard::samples;

    #[test]
    fn following_the_gradient_fits_a_position_to_its_result() {
        let size = Size::new(9, 13);
        for (field, result) in samples::fields(size, 2).zip([0.5, -0.5]) {
            let mut model = Model::initial(size, true, &mut ChaCha8Rng::seed_from_u64(1));
            let (mut optimiser, mut gradient) = (Adam::default(), model.clone());
            gradient.parts().for_each(|part| part.fill(0.0));
            for _ in 0..200 {
                let judge = Judge {
                    model: &model,
                    ..Judge::for_board(size)
                };
                gradient.add_errors(&judge, std::slice::from_ref(&field), result);
                // Only the network learns here, so that it is its gradient that is tested.
                gradient.weights.fill(0.0);
                optimiser.step(model.parts().zip(gradient.parts()), 0.002);
            }
            let judge = Judge {
                model: &model,
                ..Judge::for_board(size)
            };
            let value = outcome(judge.lead(&field, &mut 0));
            assert!((value - result).abs() < 0.05, "{value} for {result}");
        }
    }
}
