//! Trains a network to correct the judge, by gradient descent on the result of the game.

use fearless_simd::Simd;
use grid_core::{Bitboard, Size};
use neural::{Adam, Place};
use rand::Rng;

use super::School;
use crate::hard::features::Features;
use crate::hard::field::Field;
use crate::hard::judge::{Judge, outcome};
use crate::hard::machine::Machine;
use crate::hard::network::{Inputs, Network, input_count};

/// How much of a position's target comes from the rest of the game, and not from the next position.
const LAMBDA: f32 = 0.6;
const LEARNING_RATE: f32 = 0.001;
const GAMES_PER_STEP: u32 = 16;
/// How much winning counts against winning by much.
const BOLDNESS: f32 = 1.5;

pub(super) fn train<S: Simd, B: Bitboard>(
    school: &mut School<S, B>,
    machine: &Machine<S, B>,
    plain: Judge,
    games: u32,
) -> Network {
    let mut network = untrained(school.size, &mut school.rng);
    let (mut optimiser, mut gradient) = (Adam::default(), Network::zero(network.inputs()));
    for number in 0..games {
        let judge = Judge {
            network: Some(&network),
            ..plain
        };
        let game = school.play(&judge, number);
        let mut target = outcome(game.result / judge.unit * BOLDNESS);
        for field in game.positions.iter().rev() {
            let features = school.policy.features(field);
            let value = machine.simd.vectorize(
                #[inline(always)]
                || add_error(&mut gradient, &network, &judge, (field, &features), target),
            );
            target = -(value + LAMBDA * (target - value));
        }
        if (number + 1) % GAMES_PER_STEP == 0 {
            let rate = LEARNING_RATE * (1.0 - number as f32 / games as f32);
            optimiser.step(network.layers().into_iter().zip(gradient.layers()), rate);
        }
    }
    network
}

fn untrained(size: Size, rng: &mut impl Rng) -> Network {
    Network::from_fn(input_count(size), |place| match place {
        // The cells' weights start at 0, so that a cell that is seldom seen adds no noise.
        Place::Input(input) if input < 2 * size.area() => 0.0,
        Place::Input(_) => rng.random_range(-0.15..0.15),
        Place::Hidden => rng.random_range(-0.2..0.2),
        Place::Output => rng.random_range(-0.05..0.05),
        Place::Bias => 0.0,
    })
}

/// Adds the gradient of the network's error in one position, and returns its value for that.
#[inline(always)]
fn add_error<B: Bitboard>(
    gradient: &mut Network,
    network: &Network,
    judge: &Judge,
    (field, features): (&Field<B>, &Features),
    target: f32,
) -> f32 {
    let lead = judge.sum(field, features);
    let inputs = Inputs::new(field, judge.size, features, lead, judge.unit);
    let units = inputs.activate(network);
    let value = outcome((lead / judge.unit + units.output) * BOLDNESS);
    let slopes = network.backpropagate(&units, value - target, gradient);
    inputs.for_each(
        #[inline(always)]
        |input, number| gradient.add_slopes(input, number, &slopes),
    );
    value
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::hard::features::{features, plain_count};
    use crate::hard::samples;

    #[test]
    fn following_the_gradient_fits_a_position_to_its_result() {
        let size = Size::new(9, 13);
        let judge = Judge {
            weights: &plain_count(),
            network: None,
            size,
            unit: 20.0,
        };
        for (field, result) in samples::fields(size, 2).zip([0.5, -0.5]) {
            let mut network = untrained(size, &mut ChaCha8Rng::seed_from_u64(1));
            let (mut optimiser, mut gradient) = (Adam::default(), Network::zero(network.inputs()));
            let position = (&field, &features(&field, &mut 0));
            let mut value = 0.0;
            for _ in 0..200 {
                value = add_error(&mut gradient, &network, &judge, position, result);
                optimiser.step(network.layers().into_iter().zip(gradient.layers()), 0.002);
            }
            assert!((value - result).abs() < 0.05, "{value} for {result}");
        }
    }
}
