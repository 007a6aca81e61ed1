//! The hard level. Each of its parts scores the six commands, and the best sum is played.
//!
//! [`dig`] says where to go while there is time, [`duel`] searches for traps set by or for a nearby
//! enemy, and [`rain`] weighs the odds once sudden death's bombs fall. [`ranking`] tells them what
//! points and a draw are worth, and [`repetitions`] keeps the bot out of ruts.

mod dig;
mod duel;
mod rain;
mod ranking;
mod repetitions;
mod view;
mod weights;
mod window;

use bomb_rules::Command;
use rand::Rng;

use self::duel::OpponentModel;
use self::ranking::Scoreboard;
pub(crate) use self::ranking::Stakes;
use self::repetitions::Repetitions;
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
    /// The chance that the nearest enemies die soon.
    pub kill: PerCommand,
}

/// What the hard level remembers from round to round.
pub(crate) struct Hard {
    /// Multiplies the number of positions that a search may visit.
    effort: f32,
    model: OpponentModel,
    scoreboard: Scoreboard,
    repetitions: Repetitions,
    /// Drawn for each round, so that equal bots do not dig alike.
    variation: u64,
}

impl Hard {
    pub fn new(effort: f32) -> Self {
        Self {
            effort,
            model: OpponentModel::default(),
            scoreboard: Scoreboard::default(),
            repetitions: Repetitions::default(),
            variation: 0,
        }
    }

    /// Learns from how the last tick went. There is no situation once the bot's round has ended.
    pub fn observe(&mut self, situation: Option<&Situation>) {
        self.model.learn(situation);
        self.repetitions.observe(situation);
        self.scoreboard.observe(situation);
    }

    pub fn decide(&mut self, situation: &Situation, rng: &mut impl Rng) -> Command {
        let stakes = self.scoreboard.stakes();
        if situation.rain > 0 {
            return best(
                self.evaluate(situation, stakes).score,
                weights::RAIN_NOISE,
                rng,
            );
        }
        if situation.ticks == 1 {
            self.variation = rng.random();
        }
        // The noise comes first, so that the command which the duels check is the one played.
        let digging = dig::scores(situation, stakes.needs_points, self.variation);
        let digging = noisy(digging, weights::NOISE, rng);
        let base = plus(digging, -1.0, self.repetitions.penalties(situation));
        let evaluation = duel::evaluate(&View::of(situation), &mut self.model, self.effort, base);
        let index = best_index(evaluation.score);
        self.repetitions.count(situation, index);
        Command::ALL[index]
    }

    /// What the commands are worth in themselves, whatever the bot has tried before.
    pub fn evaluate(&mut self, situation: &Situation, stakes: Stakes) -> Evaluation {
        let view = View::of(situation);
        if situation.rain == 0 {
            let base = dig::scores(situation, stakes.needs_points, self.variation);
            return duel::evaluate(&view, &mut self.model, self.effort, base);
        }
        let draw = if situation.enemies.len() == 1 {
            stakes.draw
        } else {
            0.0
        };
        let mut odds = rain::evaluate(&view, draw);
        if view.rain_chance < weights::DRIZZLE {
            let weight = weights::DUEL_IN_DRIZZLE;
            let base = odds.score.map(|score| score / weight);
            let sum = duel::evaluate(&view, &mut self.model, self.effort, base).score;
            odds.score = sum.map(|score| score * weight);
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
    Command::ALL[best_index(noisy(scores, noise, rng))]
}

fn best_index(scores: PerCommand) -> usize {
    let best = (0..COMMANDS).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    best.unwrap_or(0)
}

fn noisy(scores: PerCommand, noise: f32, rng: &mut impl Rng) -> PerCommand {
    scores.map(|score| score + noise * rng.random::<f32>())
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
