//! Trains a network to correct the judge, by gradient descent on the result of the game.

use fearless_simd::Simd;
use grid_core::{Bitboard, Size};
use neural::{Adam, add_scaled, dot};
use rand::Rng;

use super::School;
use crate::hard::features::Features;
use crate::hard::field::Field;
use crate::hard::judge::{Judge, outcome};
use crate::hard::machine::Machine;
use crate::hard::network::{Activations, FIRST, INPUTS, Network};

/// How much of a position's target comes from the rest of the game, and not from the next position.
const LAMBDA: f32 = 0.6;
const LEARNING_RATE: f32 = 0.001;
const GAMES_PER_STEP: u32 = 16;
/// How much winning counts against winning by much.
const BOLDNESS: f32 = 1.5;
/// The gradient that passes a unit of the second layer while it is off, so that it can recover.
const LEAK: f32 = 0.02;

pub(super) fn train<S: Simd, B: Bitboard, R: Rng>(
    school: &mut School<S, B, R>,
    machine: &Machine<S, B>,
    plain: Judge,
    games: u32,
) -> Network {
    let mut network = untrained(school.size, &mut school.rng);
    let (mut optimiser, mut gradient) = (Adam::default(), Network::zero(school.size));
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
    let mut network = Network::zero(size);
    let [first, second, output] = network.layers();
    // The cells' rows start at 0, so that a cell that is seldom seen adds no noise.
    let input_rows = first.len() - INPUTS * FIRST;
    for (layer, spread) in [
        (&mut first[input_rows..], 0.15),
        (second, 0.2),
        (output, 0.05),
    ] {
        layer.fill_with(|| rng.random_range(-spread..spread));
    }
    network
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
    let inputs = Network::inputs(features, lead, judge.unit);
    let units = network.evaluate(field, &inputs);
    let value = outcome((lead / judge.unit + units.output) * BOLDNESS);
    let blame = backpropagate(network, &units, value - target, gradient);
    network.for_each_input(
        field,
        &inputs,
        #[inline(always)]
        |row, input| add_scaled(&mut gradient.first[row], input, &blame),
    );
    value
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
    use crate::hard::features::{features, plain_count};
    use crate::hard::samples;

    #[test]
    fn following_the_gradient_fits_a_position_to_its_result() {
        let size = Size::new(9, 13);
        let judge = Judge {
            weights: &plain_count(),
            network: None,
            unit: 20.0,
        };
        for (field, result) in samples::fields(size, 2).zip([0.5, -0.5]) {
            let mut network = untrained(size, &mut ChaCha8Rng::seed_from_u64(1));
            let (mut optimiser, mut gradient) = (Adam::default(), Network::zero(size));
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
