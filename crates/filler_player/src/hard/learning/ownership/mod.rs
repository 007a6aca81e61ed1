//! Trains the ownership network on games of the judge, by temporal differences for each cell.

mod games;

use filler_rules::Map;
use neural::{Adam, Network, Place, States};
use rand::{Rng, RngCore};

use self::games::{Game, Games};
use crate::hard::ownership::SHAPE;

/// How much of a cell's target comes from the rest of the game, and not from the next position.
const LAMBDA: f32 = 0.5;
/// What the error of the whole lead counts for, beside those of the cells.
const LEAD_WEIGHT: f32 = 1.0;
/// At three times this rate the weights wander, and most states end up stuck at 0.
const LEARNING_RATE: f32 = 0.0008;
const WARM_UP_STEPS: f32 = 300.0;
/// A step learns from one position of each of this many games, since those of one game are alike.
const GAMES_AT_ONCE: usize = 24;

/// Trains the hard level's ownership network for `steps` steps, and returns its file.
///
/// Most games are on `maps`, and the rest on random boards. The judge plays them, in the second half
/// with the network's help. The same arguments give the same result
/// on any processor.
pub fn learn_ownership(maps: &[Map], steps: u32, rng: &mut dyn RngCore) -> Vec<u8> {
    let mut network = Network::from_fn(SHAPE, |place| match place {
        Place::Input => rng.random_range(-0.1..0.2),
        Place::Hidden => rng.random_range(-0.06..0.06),
        Place::Output => rng.random_range(-0.2..0.2),
        Place::Bias => 0.0,
    });
    let (mut optimiser, mut gradient) = (Adam::default(), Network::zero(SHAPE));
    let (mut source, mut states) = (Games::new(maps), States::default());
    let mut games: [Game; GAMES_AT_ONCE] = Default::default();
    for step in 1..=steps {
        for game in &mut games {
            while game.plies.is_empty() {
                *game = source.play((2 * step > steps).then_some(&network), rng);
            }
            learn_last_ply(game, &network, &mut states, &mut gradient);
        }
        let share = (step as f32 / WARM_UP_STEPS).min(1.0 - step as f32 / steps as f32);
        optimiser.step(network.rows().zip(gradient.rows()), LEARNING_RATE * share);
    }
    network.into_bytes()
}

/// Takes the last position off `game`, adds its part to `gradient`, and leaves the targets for the
/// position before it.
fn learn_last_ply(game: &mut Game, network: &Network, states: &mut States, gradient: &mut Network) {
    let Some(ply) = game.plies.pop() else { return };
    network.activate(&ply.picture, states);
    let values = states.values();
    let mut slopes = Vec::with_capacity(values.len());
    for (&[row, col], &value) in ply.picture.cells().iter().zip(values) {
        let owner = &mut game.owners[row * game.size.cols + col];
        let target = *owner * ply.side;
        slopes.push(value - target);
        *owner = (value + LAMBDA * (target - value)) * ply.side;
    }
    // Luck moves the targets and teaches nothing, so it is taken out of the cells that are in doubt.
    let luck = game.luck * ply.side;
    let lead_error = slopes.iter().sum::<f32>() + luck;
    let doubt = |value: &f32| 1.0 - value * value;
    let shift = (luck + LEAD_WEIGHT * lead_error) / (5.0 + values.iter().map(doubt).sum::<f32>());
    for (slope, value) in slopes.iter_mut().zip(values) {
        *slope = (*slope + shift * doubt(value)) / game.size.area() as f32;
    }
    network.backpropagate(&ply.picture, states, &slopes, gradient);
    game.luck = LAMBDA * game.luck + ply.luck;
}
