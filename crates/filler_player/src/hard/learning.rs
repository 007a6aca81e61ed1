//! Fits the judge to games of its own, by temporal differences.

use fearless_simd::Simd;
use filler_rules::{Board, Seat};
use grid_core::{Bitboard, Point, Size};
use rand::Rng;

use super::deck::{Deck, Futures};
use super::features::{FEATURES, Features};
use super::field::Field;
use super::judge::{Judge, outcome};
use super::machine::{self, Machine, Task};
use super::network::{self, Activations, FIRST, Network, add_scaled, dot, for_each_input};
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
    /// The contents of `network.bin`, if the board has the network's size.
    pub network: Option<Vec<u8>>,
}

/// Fits the hard level's evaluation to `games` games on `board`; `None` if that has no pieces.
pub fn learn(board: &Board, games: u32, mut rng: impl Rng) -> Option<Learned> {
    let deck = Deck::new(board.size(), &mut rng)?;
    Some(machine::run(
        board.size(),
        Course {
            board,
            games,
            deck,
            rng,
        },
    ))
}

struct Course<'a, R> {
    board: &'a Board,
    games: u32,
    deck: Deck,
    rng: R,
}

impl<R: Rng> Task for Course<'_, R> {
    type Output = Learned;

    fn run<S: Simd, B: Bitboard>(mut self, machine: &Machine<S, B>) -> Learned {
        let size = self.board.size();
        let mut policy = Policy::new(machine);
        let mut model = Model::initial(size, &mut self.rng);
        let mut optimiser = Adam::new(&model);
        let standard = machine.field(Position::new(self.board, Seat::One));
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
                weights: &model.weights,
                network: model.network.as_ref(),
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
                    || optimiser.gradient.add_errors(&judge, &positions, result),
                );
            }
            if (game + 1) % GAMES_PER_STEP == 0 {
                let share_left = 1.0 - game as f32 / self.games as f32;
                optimiser.step(&mut model, LEARNING_RATE * share_left);
            }
        }
        Learned {
            feature_weights: model.weights.to_vec(),
            network: model.network.map(Network::into_bytes),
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

/// A number for each of the judge's weights: their values, or a gradient.
#[derive(Clone)]
struct Model {
    weights: Features,
    network: Option<Network>,
}

impl Model {
    fn initial(size: Size, rng: &mut impl Rng) -> Self {
        let network = (size == network::BOARD).then(|| {
            let mut network = Network::zero();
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

    fn parts(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.network
            .iter_mut()
            .flat_map(Network::layers)
            .chain([&mut self.weights[..]])
    }

    /// Adds the gradient of the errors that `judge` made on one side's `positions`.
    #[inline(always)]
    fn add_errors<B: Bitboard>(&mut self, judge: &Judge, positions: &[Field<B>], result: f32) {
        let mut target = result;
        for field in positions.iter().rev() {
            let inputs = judge.inputs(field, &mut 0);
            let units = judge.network.map(
                #[inline(always)]
                |network| network.evaluate(field, &inputs),
            );
            let value = outcome(
                dot(&inputs, judge.weights) + units.as_ref().map_or(0.0, |units| units.output),
            );
            let error = value - target;
            add_scaled(&mut self.weights, &inputs, error);
            if let (Some(network), Some(gradient), Some(units)) =
                (judge.network, &mut self.network, &units)
            {
                let blame = backpropagate(network, units, error, gradient);
                for_each_input(
                    field,
                    &inputs,
                    #[inline(always)]
                    |row, input| add_scaled(&mut gradient.first[row], &blame, input),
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
    add_scaled(&mut gradient.output, &units.second, error);
    let mut second = network.output;
    for (blame, &unit) in second.iter_mut().zip(&units.second) {
        *blame *= if unit > 0.0 { error } else { error * LEAK };
    }
    add_scaled(&mut gradient.second[FIRST], &second, 1.0);
    let mut first = [0.0; FIRST];
    for (index, &unit) in units
        .first
        .iter()
        .enumerate()
        .filter(|&(_, &unit)| unit > 0.0)
    {
        add_scaled(&mut gradient.second[index], &second, unit);
        first[index] = dot(&network.second[index], &second);
    }
    first
}

/// The Adam optimiser.
struct Adam {
    gradient: Model,
    mean: Model,
    mean_square: Model,
    steps: i32,
}

impl Adam {
    const MEAN_DECAY: f32 = 0.9;
    const SQUARE_DECAY: f32 = 0.999;
    /// Keeps the means of unused weights from becoming subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-20;

    fn new(model: &Model) -> Self {
        let mut zero = model.clone();
        zero.parts().for_each(|part| part.fill(0.0));
        Self {
            gradient: zero.clone(),
            mean: zero.clone(),
            mean_square: zero,
            steps: 0,
        }
    }

    /// Moves `model` against the gradient, and clears that.
    fn step(&mut self, model: &mut Model, rate: f32) {
        self.steps += 1;
        let warm_up = 1.0 - Self::SQUARE_DECAY.powi(self.steps);
        let means = self.mean.parts().zip(self.mean_square.parts());
        for ((weights, gradients), (means, squares)) in
            model.parts().zip(self.gradient.parts()).zip(means)
        {
            for ((weight, gradient), (mean, square)) in weights
                .iter_mut()
                .zip(gradients)
                .zip(means.iter_mut().zip(squares))
            {
                let gradient = std::mem::take(gradient);
                *mean += (1.0 - Self::MEAN_DECAY) * (gradient - *mean) + Self::FLOOR;
                *square +=
                    (1.0 - Self::SQUARE_DECAY) * (gradient * gradient - *square) + Self::FLOOR;
                *weight -= rate * *mean / ((*square / warm_up).sqrt() + 1e-3);
            }
        }
    }
}
