//! Judges one round, tick by tick.

use std::collections::VecDeque;

use bomb_rules::record::{Actor, Cause, Scene, Tick};
use bomb_rules::wire::State;
use bomb_rules::{PlayerId, Round};
use formats::analysis::{Death, Move, rounded};

use super::chances::{self, Futures, Prospects};
use super::escape;
use super::verdict::Decision;
use crate::hard::{Hard, Stakes};
use crate::situation::Situation;

const DECIMALS: i32 = 4;

/// An escape is looked for among this many of a player's last moves.
const LOOK_BACK: usize = 14;
/// The least cost of the move that gave up the last sure escape.
const LOSING_MOVE_COST: f64 = 0.5;
/// A death under falling bombs is bad luck if the last few moves cost less than this in all.
const BLAMELESS: f64 = 0.15;
const LAST_FEW: usize = 5;

/// A tick whose lines a death may still change.
struct Frame {
    /// The round as its commands found it.
    before: Round,
    /// By id.
    lines: Vec<Option<Move>>,
}

pub(super) struct RoundAnalysis<'a> {
    ticks: &'a [&'a Tick],
    turns_before: usize,
    /// The number of ticks judged.
    done: usize,
    judges: &'a mut [Hard],
    futures: Futures,
    /// The round after the last tick judged, and the choice that each player has there.
    round: Round,
    decisions: Vec<Option<Decision>>,
    recent: VecDeque<Frame>,
}

impl<'a> RoundAnalysis<'a> {
    /// `scene` is that of the round's start, and there is a judge for each of its players.
    pub fn new(
        scene: &Scene,
        ticks: &'a [&'a Tick],
        turns_before: usize,
        judges: &'a mut [Hard],
    ) -> Self {
        judges.iter_mut().for_each(|judge| judge.observe(None));
        Self {
            ticks,
            turns_before,
            done: 0,
            decisions: judges.iter().map(|_| None).collect(),
            judges,
            futures: Futures::new(scene),
            round: scene.to_round(),
            recent: VecDeque::new(),
        }
    }

    /// Judges the next tick, which `scene` shows.
    pub fn judge_tick(&mut self, scene: &Scene) {
        let tick = self.ticks[self.done];
        self.done += 1;
        let lines = self.verdicts(scene, tick);
        let before = self.advance(scene, tick);
        self.recent.push_back(Frame { before, lines });
        if !tick.left.is_empty() {
            self.futures = Futures::new(scene);
        }
        self.add_chances(scene);
        for (id, actor) in scene.players.iter().enumerate() {
            if let Some(fate) = actor.fate.filter(|fate| fate.tick == tick.tick) {
                self.explain_death(scene, id, fate.cause);
            }
        }
    }

    /// Takes the lines that no later tick can change.
    pub fn settled_lines(&mut self) -> impl Iterator<Item = Move> {
        let kept = if self.done == self.ticks.len() {
            0
        } else {
            LOOK_BACK - 1
        };
        let settled = self.recent.drain(..self.recent.len().saturating_sub(kept));
        settled.flat_map(|frame| frame.lines.into_iter().flatten())
    }

    fn verdicts(&self, scene: &Scene, tick: &Tick) -> Vec<Option<Move>> {
        let blank = |id: PlayerId| Move {
            turn: self.turns_before + self.done,
            player: scene.players[id].seat,
            ..Move::default()
        };
        let mut lines: Vec<_> = scene.players.iter().map(|_| None).collect();
        for &id in &tick.left {
            lines[id] = Some(blank(id));
        }
        for step in &tick.players {
            let line = lines[step.id].insert(blank(step.id));
            line.played = Some(step.command.word().to_owned());
            if let Some(decision) = self.decisions[step.id].as_ref().filter(|_| !tick.last) {
                let verdict = decision.verdict(step.command);
                (line.best, line.cost, line.reason) = (
                    Some(verdict.best.word().to_owned()),
                    rounded(verdict.cost, DECIMALS),
                    verdict.reason,
                );
            }
        }
        lines
    }

    /// Moves on to the end of `tick`, and gives back the round as it was.
    fn advance(&mut self, scene: &Scene, tick: &Tick) -> Round {
        let shown = scene.to_round();
        let mut round = shown.clone();
        if !tick.last {
            round.burn_fuses();
        }
        for (id, judge) in self.judges.iter_mut().enumerate() {
            let previous = self.decisions[id].take().map(|decision| decision.situation);
            if round.players()[id].alive {
                let situation = Situation::after(State::of(&shown, id), previous.as_ref());
                judge.observe(Some(&situation));
                self.decisions[id] = Some(Decision::new(situation, judge, stakes(scene, id)));
            }
        }
        std::mem::replace(&mut self.round, round)
    }

    fn add_chances(&mut self, scene: &Scene) {
        let prospects = |decision: &Option<Decision>| {
            decision
                .as_ref()
                .map_or(Prospects::Dead, Decision::prospects)
        };
        let mut in_round =
            chances::in_round(&self.decisions.iter().map(prospects).collect::<Vec<_>>());
        if self.ticks[self.done - 1].last && self.round.winner().is_none() {
            in_round.fill(0.0);
        }
        let in_game = self.futures.chances(scene, &in_round);
        let lines = self
            .recent
            .back_mut()
            .into_iter()
            .flat_map(|frame| &mut frame.lines);
        for (id, line) in lines.enumerate() {
            if let Some(line) = line {
                (line.chance, line.round_chance) = (
                    rounded(in_game[id], DECIMALS),
                    Some(rounded(in_round[id], DECIMALS)),
                );
            }
        }
    }

    fn explain_death(&mut self, scene: &Scene, id: PlayerId, cause: Cause) {
        let is_raining = scene.field.bombs().iter().any(|bomb| bomb.owner.is_none());
        let death = match cause {
            Cause::BombOf(_) if !is_raining => self.escape(id, scene.game.arena.tick_limit()),
            _ => None,
        };
        let last_few = self.recent.iter().rev().take(LAST_FEW);
        let blame: f64 = last_few
            .filter_map(|frame| Some(frame.lines[id].as_ref()?.cost))
            .sum();
        let Some(line) = self
            .recent
            .back_mut()
            .and_then(|frame| frame.lines[id].as_mut())
        else {
            return;
        };
        let killer = match cause {
            Cause::Left => "left the game".to_owned(),
            Cause::SuddenDeath => "was killed by a falling bomb".to_owned(),
            Cause::BombOf(owner) if owner == id => "was killed by its own bomb".to_owned(),
            Cause::BombOf(owner) => {
                format!("was killed by a bomb of {}", name(scene, owner))
            }
        };
        line.reason = Some(match line.reason.take() {
            Some(fault) => format!("{fault}, and {killer}"),
            None => killer,
        });
        line.bad_luck = is_raining && cause != Cause::Left && blame < BLAMELESS;
        line.death = Some(death.unwrap_or_default());
    }

    /// Finds the last sure escape, and marks the move that gave it up.
    fn escape(&mut self, id: PlayerId, tick_limit: u32) -> Option<Death> {
        let (frame, escape) =
            (self.recent.iter_mut().rev().zip(1..)).find_map(|(frame, ticks)| {
                // A player has no say in a round's first tick.
                frame.lines[id].as_ref()?.best.as_ref()?;
                let script = &self.ticks[self.done - ticks..];
                let escape = escape::find(&frame.before, id, ticks, script, tick_limit)?;
                Some((frame, escape))
            })?;
        let commands: Vec<_> = escape
            .commands
            .iter()
            .map(|command| command.word().to_owned())
            .collect();
        let line = frame.lines[id].as_mut()?;
        if line.played.as_ref() != commands.first() {
            line.best = commands.first().cloned();
            if line.cost < LOSING_MOVE_COST {
                line.cost = rounded((LOSING_MOVE_COST + line.cost / 2.0) as f32, DECIMALS);
                line.reason = Some("gave up its last sure way out of a trap".to_owned());
            }
        }
        Some(Death {
            last_safe_turn: Some(line.turn),
            escape: commands,
            unconditional: escape.is_unconditional,
        })
    }
}

/// A player's name, with its seat if another has the same.
fn name(scene: &Scene, id: PlayerId) -> String {
    let Actor { name, seat, .. } = &scene.players[id];
    match scene
        .players
        .iter()
        .filter(|other| other.name == *name)
        .count()
    {
        1 => name.clone(),
        _ => format!("{name} (player {seat})"),
    }
}

fn stakes(scene: &Scene, id: PlayerId) -> Stakes {
    let mut standings: Vec<_> = scene
        .players
        .iter()
        .map(|actor| (actor.wins, actor.score))
        .collect();
    Stakes::new(standings.swap_remove(id), &standings)
}
