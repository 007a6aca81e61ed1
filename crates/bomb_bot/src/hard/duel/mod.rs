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
use self::defence::{Attacks, Prover};
use self::opponent::Opponent;
pub(super) use self::opponent::OpponentModel;
use self::stages::{BOT, Position, RIVAL, Stages};
use super::view::{View, outcomes};
use super::window::Window;
use super::{COMMANDS, Evaluation, PerCommand, best_index, plus, weights};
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

/// The searches against one enemy.
struct Duel<'a> {
    stages: Stages,
    root: Position,
    opponent: Opponent<'a>,
    outcomes: Vec<Outcome>,
}

/// Adds the duels' scores to `base`.
pub(super) fn evaluate(
    view: &View,
    model: &mut OpponentModel,
    effort: f32,
    base: PerCommand,
) -> Evaluation {
    let rivals = rivals(view);
    let aggression = view.aggression().powf(weights::CROWD_DISCOUNT);
    let work = |usual: usize| (effort * usual as f32) as usize / rivals.len();
    let mut duels: Vec<_> = rivals
        .iter()
        .map(|rival| Duel::new(view, rival, model))
        .collect();
    for duel in &mut duels {
        duel.find_risks(work(weights::DEFENCE_WORK), |_| true);
        duel.find_kill_chances(work(weights::ATTACK_WORK), weights::LEAST_PRIORITY / effort);
    }
    // Only the command that will be played needs a deep proof. If that fails, another takes its place.
    let mut is_checked = [false; COMMANDS];
    let total = loop {
        let mut total = Evaluation {
            score: base,
            ..Evaluation::default()
        };
        duels
            .iter()
            .for_each(|duel| duel.add_to(&mut total, aggression));
        let best = best_index(total.score);
        if std::mem::replace(&mut is_checked[best], true) {
            break total;
        }
        for duel in &mut duels {
            duel.find_risks(work(weights::CHECK_WORK), |command| command == best);
        }
    };
    let observations = duels
        .iter_mut()
        .filter_map(|duel| duel.opponent.observation(&mut duel.stages, duel.root));
    model.watch(observations.collect());
    total
}

impl<'a> Duel<'a> {
    fn new(view: &View, rival: &Enemy, model: &'a OpponentModel) -> Self {
        let (mut stages, root) = Stages::of_duel(view, rival);
        let opponent = model.opponent(view, rival);
        let replies = opponent.smoothed_chances(&mut stages, root);
        let outcomes = next_tick(&mut stages, root, replies);
        Self {
            stages,
            root,
            opponent,
            outcomes,
        }
    }

    /// Looks one tick further at a time, after the commands whose index is `wanted`. A pass that runs
    /// out of work is dropped whole, so that they are all judged to the same depth.
    fn find_risks(&mut self, work: usize, wanted: impl Fn(usize) -> bool) {
        self.stages.allow(work);
        let mut prover = Prover::new(&mut self.stages, Attacks::Direct);
        let is_wanted = |outcome: &&mut Outcome| {
            outcome.is_open && outcome.risk == 0.0 && wanted(outcome.command)
        };
        let mut open: Vec<_> = self.outcomes.iter_mut().filter(is_wanted).collect();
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

    /// Searches on from the likely outcomes that the bot would dare.
    fn find_kill_chances(&mut self, work: usize, least_priority: f32) {
        self.stages.allow(work);
        let is_worth_it = |outcome: &&mut Outcome| {
            let dares = outcome.risk == 0.0 || self.opponent.is_harmless();
            outcome.is_open && dares && outcome.chance >= weights::LEAST_CHANCE / 2.0
        };
        let open: Vec<_> = self.outcomes.iter_mut().filter(is_worth_it).collect();
        let roots = open
            .iter()
            .map(|outcome| (outcome.position, outcome.chance));
        let values = Expectimax::new(&mut self.stages, self.opponent).values(roots, least_priority);
        for (outcome, value) in open.into_iter().zip(values) {
            outcome.kill_chance = weights::KILL_FADE * value.max(0.0);
        }
    }

    fn add_to(&self, total: &mut Evaluation, aggression: f32) {
        let mut worst: PerCommand = [0.0; COMMANDS];
        for outcome in &self.outcomes {
            let (command, chance) = (outcome.command, outcome.chance);
            total.score[command] += chance * outcome.score(&self.stages, self.opponent, aggression);
            total.risk[command] = (total.risk[command] + chance * outcome.risk).min(1.0);
            total.kill[command] += chance * outcome.kill_chance;
            worst[command] = worst[command].max(outcome.risk);
        }
        if !self.opponent.is_harmless() {
            let pessimism = weights::PESSIMISM * self.opponent.surprise;
            total.score = plus(total.score, -pessimism, worst);
        }
    }
}

/// Takes the positions that its proofs visit out of `work`.
pub(super) fn is_sure(view: &View, command: Command, ticks: u8, work: &mut usize) -> bool {
    view.enemies.iter().all(|rival| {
        let (mut stages, root) = Stages::of_duel(view, rival);
        stages.allow(*work);
        let verdict = Prover::new(&mut stages, Attacks::All).defends(root, command, ticks);
        *work = stages.work_left();
        verdict.unwrap_or(false)
    })
}

impl Outcome {
    fn score(&self, stages: &Stages, opponent: Opponent, aggression: f32) -> f32 {
        let (gain, loss) = (aggression * self.kill_chance, weights::CAUTION * self.risk);
        if opponent.is_harmless() {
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

#[cfg(test)]
mod tests {
    use bomb_rules::wire::State;
    use bomb_rules::{Map, Round};

    use super::*;
    use crate::situation::Situation;

    /// The bot can bomb the enemy from a dead end, which the enemy could close.
    #[test]
    fn only_an_enemy_who_has_never_acted_is_trusted_to_sleep_on() {
        let map = Map::parse(b"99\n4x5\n.....\n#+p+.\n#.p#.\n.+.+#").unwrap();
        let round = Round::with_players_at(&map, map.spawns());
        let score = |has_acted| {
            let mut situation = Situation::of(&round, 1);
            (
                situation.enemies[0].idle_ticks,
                situation.enemies[0].has_acted,
            ) = (50, has_acted);
            let model = &mut OpponentModel::default();
            let evaluation = evaluate(&View::of(&situation), model, 1.0, [0.0; COMMANDS]);
            let into_dead_end = Command::Move(grid_core::Direction::Down);
            evaluation.score[Command::ALL
                .iter()
                .position(|&it| it == into_dead_end)
                .unwrap()]
        };
        let [trusting, wary] = [false, true].map(score);
        assert!(trusting > 0.0 && wary < -0.5, "{trusting} and {wary}");
    }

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
