//! Fits the features' weights by least-squares temporal differences, LSTD(λ). The features are so
//! alike that gradient descent needs a hundred times the games.

use fearless_simd::Simd;
use grid_core::Bitboard;

use super::{Game, School};
use crate::hard::features::{FEATURES, Features, plain_count};
use crate::hard::judge::Judge;

/// How much of a position's target comes from the rest of the game, and not from the next position.
const LAMBDA: f64 = 0.6;
/// The weights are solved for this many times, and play the next games.
const ROUNDS: u32 = 4;
/// What the games of one round count for in the next.
const MEMORY: f64 = 0.5;
/// Pulls toward a plain count of cells, for each cell of the board.
const RIDGE: f64 = 15.0;

/// One linear equation for each weight, with its right-hand side last.
type Equations = [[f64; FEATURES + 1]; FEATURES];

pub(super) fn fit<S: Simd, B: Bitboard>(
    school: &mut School<S, B>,
    judge: Judge,
    games: u32,
) -> Features {
    let mut equations: Equations = [[0.0; FEATURES + 1]; FEATURES];
    let mut weights = plain_count();
    for round in 0..ROUNDS {
        let judge = judge.with_weights(&weights);
        for number in (round..games).step_by(ROUNDS as usize) {
            let game = school.play(&judge, number);
            add_game(&mut equations, &game, school);
        }
        weights = solve(equations, RIDGE * school.size.area() as f64);
        (equations.as_flattened_mut().iter_mut()).for_each(|term| *term *= MEMORY);
    }
    weights
}

/// Each position's lead should be the opposite of the next one's, and the last one's the result.
fn add_game<S: Simd, B: Bitboard>(
    equations: &mut Equations,
    game: &Game<B>,
    school: &mut School<S, B>,
) {
    let mut leads: Vec<(Features, f32)> = (game.positions.iter())
        .map(|field| (school.policy.features(field), field.bank as f32))
        .collect();
    leads.push(([0.0; FEATURES], -game.result));
    let mut trace = [0.0; FEATURES];
    for ((features, bank), (next, next_bank)) in leads.iter().zip(&leads[1..]) {
        let terms = features.iter().zip(next).map(|(now, next)| now + next);
        let terms: Vec<f32> = terms.chain([-bank - next_bank]).collect();
        for ((equation, share), &feature) in equations.iter_mut().zip(&mut trace).zip(features) {
            *share = f64::from(feature) - LAMBDA * *share;
            for (sum, &term) in equation.iter_mut().zip(&terms) {
                *sum += *share * f64::from(term);
            }
        }
    }
}

/// Gauss-Jordan elimination, with partial pivoting.
fn solve(mut equations: Equations, ridge: f64) -> Features {
    for (index, (equation, plain)) in equations.iter_mut().zip(plain_count()).enumerate() {
        equation[index] += ridge;
        equation[FEATURES] += ridge * f64::from(plain);
    }
    for index in 0..FEATURES {
        equations[index..].sort_by(|a, b| b[index].abs().total_cmp(&a[index].abs()));
        let pivot = equations[index].map(|term| term / equations[index][index]);
        for equation in &mut equations {
            let factor = equation[index];
            for (term, pivot) in equation.iter_mut().zip(pivot) {
                *term -= factor * pivot;
            }
        }
        equations[index] = pivot;
    }
    equations.map(|equation| equation[FEATURES] as f32)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn elimination_finds_the_weights_that_made_the_equations() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut random = |_| rng.random_range(-1.0..1.0);
        let weights: [f64; FEATURES] = std::array::from_fn(&mut random);
        let equations = [(); FEATURES].map(|()| {
            let mut equation: [f64; FEATURES + 1] = std::array::from_fn(&mut random);
            equation[FEATURES] = weights.iter().zip(&equation).map(|(a, b)| a * b).sum();
            equation
        });
        for (found, weight) in solve(equations, 0.0).into_iter().zip(weights) {
            assert!((f64::from(found) - weight).abs() < 1e-5);
        }
    }
}
