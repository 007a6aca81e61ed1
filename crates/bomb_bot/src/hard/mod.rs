//! The hard level. Each of its parts scores the six commands, and the best sum is played.
//!
//! [`dig`] says where to go while there is time, [`duel`] searches for traps set by or for a nearby
//! enemy, and [`rain`] weighs the odds once sudden death's bombs fall.

mod dig;
mod duel;
mod rain;
mod view;
mod weights;
mod window;

use bomb_rules::Command;
use rand::Rng;

use self::duel::OpponentModel;
pub use self::rain::Trainer;
use self::view::View;
use crate::situation::{Enemy, Situation};

const COMMANDS: usize = Command::ALL.len();

/// A number for each command, in the order of [`Command::ALL`].
pub(crate) type PerCommand = [f32; COMMANDS];

/// The score of a command that cannot be carried out.
const IMPOSSIBLE: f32 = f32::NEG_INFINITY;

/// What each command is worth, and why.
#[derive(Clone, Copy, Default)]
pub(crate) struct Evaluation {
    /// The greatest is the best.
    pub score: PerCommand,
    /// The chance of dying soon.
    pub risk: PerCommand,
    /// The chance of trapping an enemy.
    pub kill: PerCommand,
}

/// What the hard level remembers from round to round.
pub(crate) struct Hard {
    /// Multiplies the number of positions that a search may visit.
    effort: f32,
    model: OpponentModel,
}

impl Hard {
    pub fn new(effort: f32) -> Self {
        Self {
            effort,
            model: OpponentModel::default(),
        }
    }

    /// Learns from how the last tick went. There is no situation once the bot's round has ended.
    pub fn observe(&mut self, situation: Option<&Situation>) {
        self.model.learn(situation);
    }

    pub fn decide(&mut self, situation: &Situation, rng: &mut impl Rng) -> Command {
        let noise = match situation.rain {
            0 => weights::NOISE,
            _ => weights::RAIN_NOISE,
        };
        best(self.evaluate(situation).score, noise, rng)
    }

    pub fn evaluate(&mut self, situation: &Situation) -> Evaluation {
        let view = View::of(situation);
        if situation.rain == 0 {
            let duels = duel::evaluate(&view, &mut self.model, self.effort);
            let score = plus(dig::scores(situation), 1.0, duels.score);
            return Evaluation { score, ..duels };
        }
        let mut odds = rain::evaluate(&view, &rain::RISK_NETWORK, view.aggression());
        if view.rain_chance < weights::DRIZZLE {
            let duels = duel::evaluate(&view, &mut self.model, self.effort);
            odds.score = plus(odds.score, weights::DUEL_IN_DRIZZLE, duels.score);
        }
        odds
    }
}

/// Whether `command` keeps a way out for `ticks` ticks, whatever any one enemy does. It is also
/// false if `work` positions are too few to prove that.
pub(crate) fn is_sure(
    situation: &Situation,
    command: Command,
    ticks: u8,
    work: &mut usize,
) -> bool {
    duel::is_sure(&View::of(situation), command, ticks, work)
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
