//! The hard level. Each of its parts scores the six commands, and the best sum is played.
//!
//! [`dig`] says where to go while there is time, [`duel`] searches for traps set by or for a nearby
//! enemy, and [`rain`] weighs the odds once sudden death's bombs fall.

mod dig;
mod duel;
mod rain;
mod view;
mod weights;

use bomb_rules::Command;
use rand::Rng;

use self::duel::Watcher;
pub use self::rain::Trainer;
use self::view::View;
use crate::situation::{Enemy, Situation};

const COMMANDS: usize = Command::ALL.len();

/// A number for each command, in the order of [`Command::ALL`].
type PerCommand = [f32; COMMANDS];

/// The score of a command that cannot be carried out.
const IMPOSSIBLE: f32 = f32::NEG_INFINITY;

/// What the hard level remembers from round to round.
#[derive(Default)]
pub(crate) struct Hard {
    watcher: Watcher,
}

impl Hard {
    /// Learns from how the last tick went. There is no situation once the bot's round has ended.
    pub fn observe(&mut self, situation: Option<&Situation>) {
        self.watcher.learn(situation);
    }

    pub fn decide(&mut self, situation: &Situation, rng: &mut impl Rng) -> Command {
        let view = View::of(situation);
        if situation.rain == 0 {
            let scores = plus(
                dig::scores(situation),
                1.0,
                duel::scores(&view, &mut self.watcher),
            );
            return best(scores, weights::NOISE, rng);
        }
        let mut scores = rain::scores(&view, &weights::RISK_NETWORK, view.aggression());
        if view.rain_chance < weights::DRIZZLE {
            scores = plus(
                scores,
                weights::DUEL_IN_DRIZZLE,
                duel::scores(&view, &mut self.watcher),
            );
        }
        best(scores, weights::RAIN_NOISE, rng)
    }
}

/// One who camps, but dodges when it must, is soon no longer mistaken for a sleeper.
fn is_asleep(enemy: &Enemy) -> bool {
    enemy.idle_ticks.saturating_sub(weights::SLEEP_TICKS) > enemy.longest_pause.saturating_mul(2)
}

/// The command with the best score, once up to `noise` is added to each.
fn best(scores: PerCommand, noise: f32, rng: &mut impl Rng) -> Command {
    let noisy = scores.map(|score| score + noise * rng.random::<f32>());
    let best = Command::ALL
        .into_iter()
        .zip(noisy)
        .max_by(|a, b| a.1.total_cmp(&b.1));
    best.map_or(Command::Wait, |(command, _)| command)
}

fn plus(base: PerCommand, scale: f32, extra: PerCommand) -> PerCommand {
    std::array::from_fn(|index| base[index] + scale * extra[index])
}

/// The chances that lie `share` of the way from `old` to `new`.
fn blended(old: PerCommand, share: f32, new: PerCommand) -> PerCommand {
    plus(old.map(|chance| chance * (1.0 - share)), share, new)
}

/// `weights` scaled to add up to 1.
fn normalised(weights: PerCommand) -> PerCommand {
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
