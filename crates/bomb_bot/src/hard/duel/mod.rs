//! Scores each command by the traps that it risks from, or sets for, the nearest enemies.
//!
//! Every way that the next tick can go is judged three times: [`defence`] assumes the worst of the
//! enemy, [`attack`] assumes the [`opponent`] model, and [`room`] stands for what lies beyond both searches.

mod action_kind;
mod attack;
mod defence;
mod opponent;
mod room;
mod stages;

use std::cmp::Ordering;

use bomb_rules::Command;
use grid_core::Bitboard;

use self::attack::Expectimax;
use self::defence::Prover;
use self::opponent::Opponent;
pub(super) use self::opponent::OpponentModel;
use self::stages::{BOT, Position, RIVAL, Stages};
use super::view::{View, outcomes};
use super::window::Window;
use super::{Evaluation, PerCommand, weights};
use crate::forecast::Forecast;
use crate::situation::Enemy;

/// One way in which the next tick can go.
struct Outcome {
    /// The index of the bot's command.
    command: usize,
    /// Its chance, given that command.
    chance: f32,
    /// The duel at the start of the tick after.
    position: Position,
    /// Whether both still have a way out, so that there is something to search.
    is_open: bool,
    /// 1 if the bot is doomed, less the further off a trap is, and 0 if none was found.
    risk: f32,
    /// The chance of dooming the rival.
    kill_chance: f32,
}

pub(super) fn evaluate(view: &View, model: &mut OpponentModel, effort: f32) -> Evaluation {
    let rivals = rivals(view);
    let aggression = view.aggression().powf(weights::CROWD_DISCOUNT);
    let work = |usual: usize| (effort * usual as f32) as usize / rivals.len();
    let mut total = Evaluation::default();
    for &rival in &rivals {
        let (mut stages, root) = Stages::of_duel(view, rival);
        let choice = action_kind::choice(&mut stages, root);
        let opponent = model.watch(view, rival, choice);
        let mut outcomes = next_tick(&mut stages, root, opponent.smoothed_chances(choice));

        stages.allow(work(weights::DEFENCE_WORK));
        find_risks(&mut stages, &mut outcomes);
        stages.allow(work(weights::ATTACK_WORK));
        find_kill_chances(&mut stages, opponent, &mut outcomes);
        for outcome in &outcomes {
            let (command, chance) = (outcome.command, outcome.chance);
            total.score[command] += chance * outcome.score(&stages, opponent, aggression);
            total.risk[command] += chance * outcome.risk;
            total.kill[command] += chance * outcome.kill_chance;
        }
    }
    total.risk = total.risk.map(|risk| risk.min(1.0));
    total
}

/// Takes the positions that its proofs visit out of `work`.
pub(super) fn is_sure(view: &View, command: Command, ticks: u8, work: &mut usize) -> bool {
    view.enemies.iter().all(|rival| {
        let (mut stages, root) = Stages::of_duel(view, rival);
        stages.allow(*work);
        let verdict = Prover::new(&mut stages).defends(root, command, ticks);
        *work = stages.work_left();
        verdict.unwrap_or(false)
    })
}

impl Outcome {
    fn score(&self, stages: &Stages, opponent: Opponent, aggression: f32) -> f32 {
        let (gain, loss) = (aggression * self.kill_chance, weights::CAUTION * self.risk);
        if opponent.is_asleep() {
            return gain - weights::CAUTION_NEAR_SLEEPER * loss;
        }
        let confinement = room::confinement(stages, self.position);
        let pressure = aggression * weights::ENEMY_CONFINEMENT * confinement[RIVAL]
            - weights::OWN_CONFINEMENT * confinement[BOT];
        let cut_off = weights::CUT_OFF * f32::from(room::can_be_cut_off(stages, self.position));
        gain - loss + pressure - cut_off
    }
}

/// The nearest enemies that are within a few steps, once the present bombs have opened their stones.
fn rivals(view: &View) -> Vec<&Enemy> {
    let floor = Forecast::new(view.field.clone(), &Window::EMPTY).threatened() | view.field.floor();
    let here = Window::EMPTY.with([view.position]);
    let nearby = (0..weights::DUEL_RANGE).fold(here, |cells, _| cells.grown() & floor);
    let rivals = view
        .enemies
        .iter()
        .filter(|enemy| nearby.contains(enemy.position));
    rivals.take(weights::DUELS).collect()
}

fn next_tick(stages: &mut Stages, root: Position, chances: PerCommand) -> Vec<Outcome> {
    let [own, theirs] = root.cells;
    let mut found = Vec::new();
    for (index, command) in Command::ALL.into_iter().enumerate() {
        let Some(stage) = stages.after(root.stage, BOT, command, own) else {
            continue;
        };
        let replies = Command::ALL.into_iter().zip(chances);
        for (reply, chance) in replies.filter(|&(_, chance)| chance > 0.0) {
            let (stage, aim) = stages.after_reply(stage, reply, theirs);
            let orders = outcomes(root.cells, [command.destination(own), aim]);
            let chance = chance / orders.len() as f32;
            found.extend(orders.map(|cells| {
                let lifetimes = cells.map(|cell| stages.lifetime(stage, cell));
                Outcome {
                    command: index,
                    chance,
                    position: Position {
                        stage: stages[stage].next,
                        cells,
                    },
                    is_open: lifetimes == [None; 2],
                    risk: doom(lifetimes),
                    kill_chance: f32::from(matches!(lifetimes, [None, Some(_)])),
                }
            }));
        }
    }
    found
}

/// The bot's risk if the duellists have these lifetimes.
fn doom(lifetimes: [Option<u8>; 2]) -> f32 {
    match lifetimes {
        [None, _] => 0.0,
        [Some(_), None] => 1.0,
        [Some(own), Some(theirs)] => match own.cmp(&theirs) {
            Ordering::Less => 1.0,
            Ordering::Equal => weights::DOOM_TOGETHER,
            Ordering::Greater => weights::DOOM_LATER,
        },
    }
}

/// Looks one tick further at a time. A pass that runs out of work is dropped whole, so that every
/// command is judged to the same depth.
fn find_risks(stages: &mut Stages, outcomes: &mut [Outcome]) {
    let mut prover = Prover::new(stages);
    let mut open: Vec<_> = outcomes
        .iter_mut()
        .filter(|outcome| outcome.is_open)
        .collect();
    let mut risk = weights::TRAP;
    for ticks in 1..=weights::DEPTH {
        let verdicts = open
            .iter()
            .map(|outcome| prover.holds(outcome.position, ticks));
        let Ok(verdicts) = verdicts.collect::<Result<Vec<_>, _>>() else {
            return;
        };
        for (outcome, holds) in open.iter_mut().zip(verdicts) {
            outcome.risk = if holds { 0.0 } else { risk };
        }
        open.retain(|outcome| outcome.risk == 0.0);
        risk *= weights::TRAP_FADE;
    }
}

/// Deepens as [`find_risks`] does, over the likely outcomes that the bot would dare.
fn find_kill_chances(stages: &mut Stages, opponent: Opponent, outcomes: &mut [Outcome]) {
    let mut search = Expectimax::new(stages, opponent);
    let is_worth_it = |outcome: &&mut Outcome| {
        let dares = outcome.risk == 0.0 || opponent.is_asleep();
        outcome.is_open && dares && outcome.chance >= weights::LEAST_CHANCE / 2.0
    };
    let mut open: Vec<_> = outcomes.iter_mut().filter(is_worth_it).collect();
    for ticks in 1..=weights::DEPTH {
        let chances = open
            .iter()
            .map(|outcome| search.kill_chance(outcome.position, ticks));
        let Ok(chances) = chances.collect::<Result<Vec<_>, _>>() else {
            return;
        };
        for (outcome, kill_chance) in open.iter_mut().zip(chances) {
            outcome.kill_chance = weights::KILL_FADE * kill_chance.max(0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use bomb_rules::wire::State;
    use bomb_rules::{Map, Round};

    use super::*;
    use crate::situation::Situation;

    #[test]
    fn a_bomb_loses_none_of_the_replies_that_it_blocks() {
        let map = Map::parse(b"99\n1x7\n...pp..").unwrap();
        let round = Round::with_players_at(&map, map.spawns());
        let view = View::of(&Situation::after(State::of(&round, 0), None));
        let (mut stages, root) = Stages::of_duel(&view, &view.enemies[0]);
        let outcomes = next_tick(&mut stages, root, [0.25, 0.25, 0.25, 0.0, 0.0, 0.25]);
        let after_bomb = outcomes
            .iter()
            .filter(|outcome| Command::ALL[outcome.command] == Command::Bomb);
        assert_eq!(after_bomb.map(|outcome| outcome.chance).sum::<f32>(), 1.0);
    }
}
