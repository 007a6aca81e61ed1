//! Searches for the best chance of trapping a rival who plays as the opponent model expects.

use bomb_rules::{Command, REACH};
use grid_core::{Bitboard, Point};
use rustc_hash::FxHashMap;

use super::action_kind::choice;
use super::opponent::Opponent;
use super::room::confinement;
use super::stages::{BOT, OutOfWork, Position, RIVAL, Stages};
use crate::hard::view::outcomes;
use crate::hard::{PerCommand, weights};

pub(super) struct Expectimax<'a> {
    stages: &'a mut Stages,
    opponent: Opponent,
    known: FxHashMap<(Position, u8), f32>,
}

impl<'a> Expectimax<'a> {
    pub fn new(stages: &'a mut Stages, opponent: Opponent) -> Self {
        Self {
            stages,
            opponent,
            known: FxHashMap::default(),
        }
    }

    /// The chance of dooming the rival within `ticks` ticks, less the cost of the bot's own doom.
    pub fn kill_chance(&mut self, position: Position, ticks: u8) -> Result<f32, OutOfWork> {
        let [own, theirs] = position.cells;
        if ticks == 0 {
            return Ok(self.promise(position));
        }
        if own.steps_to(theirs) > u32::from(ticks) + REACH as u32 {
            return Ok(0.0);
        }
        if let Some(&kill_chance) = self.known.get(&(position, ticks)) {
            return Ok(kill_chance);
        }
        self.stages.spend()?;

        let chances = self.opponent.chances(choice(self.stages, position));
        let is_near = own.steps_to(theirs) <= weights::BOMB_RANGE;
        let mut best = -weights::CAUTION;
        for command in Command::ALL
            .into_iter()
            .filter(|&command| is_near || command != Command::Bomb)
        {
            let to = command.destination(own);
            if let Some(stage) = self.stages.after(position.stage, BOT, command, own)
                && self.stages[stage].safe.contains(to)
            {
                best = best.max(self.over_replies(
                    Position { stage, ..position },
                    to,
                    &chances,
                    ticks,
                )?);
            }
        }
        self.known.insert((position, ticks), best);
        Ok(best)
    }

    /// What may come of a position beyond the search. Cornering a sleeper leads nowhere by itself.
    fn promise(&self, position: Position) -> f32 {
        if self.opponent.is_asleep() {
            return 0.0;
        }
        weights::HERDING * confinement(self.stages, position)[RIVAL].powi(2)
    }

    /// The mean over the rival's likely commands, while the bot aims for `to`.
    fn over_replies(
        &mut self,
        position: Position,
        to: Point,
        chances: &PerCommand,
        ticks: u8,
    ) -> Result<f32, OutOfWork> {
        let from = position.cells[RIVAL];
        let replies = Command::ALL.into_iter().zip(chances);
        let mut mean = 0.0;
        for (reply, chance) in replies.filter(|&(_, &chance)| chance >= weights::LEAST_CHANCE) {
            let (stage, aim) = self.stages.after_reply(position.stage, reply, from);
            let orders = outcomes(position.cells, [to, aim]);
            let chance = chance / orders.len() as f32;
            for cells in orders {
                mean += chance * self.judge(Position { stage, cells }, ticks)?;
            }
        }
        Ok(mean)
    }

    /// Judges a position in which both have moved, and the fuses are about to burn.
    fn judge(&mut self, Position { stage, cells }: Position, ticks: u8) -> Result<f32, OutOfWork> {
        let stage = &self.stages[stage];
        let next = Position {
            stage: stage.next,
            cells,
        };
        Ok(match cells.map(|cell| stage.safe.contains(cell)) {
            [false, _] => -weights::CAUTION,
            [true, false] => 1.0,
            [true, true] => weights::KILL_FADE * self.kill_chance(next, ticks - 1)?,
        })
    }
}
