//! Proves that the bot can stay out of every trap for some ticks.
//!
//! The bot commits to each command first. The rival then picks its own, and also the order of play,
//! so a proof holds against any opponent and any luck.

use std::cmp::Reverse;

use bomb_rules::{Command, REACH};
use grid_core::{Bitboard, Direction, Point};
use rustc_hash::FxHashMap;

use super::stages::{BOT, Key, OutOfWork, Position, RIVAL, Stages, table};
use crate::hard::COMMANDS;
use crate::hard::view::outcomes;

/// The table starts with room for so many positions.
const USUAL_POSITIONS: usize = 400;

/// What is known of a position.
#[derive(Clone, Copy)]
struct Bounds {
    holds_for: u8,
    fails_within: u8,
}

/// The rival's commands that a proof covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attacks {
    All,
    /// All but the steps away from the bot and the bombs far from it, which few traps need. The
    /// same work then looks further ahead.
    Direct,
}

impl Attacks {
    fn include(self, attack: Command, from: Point, target: Point) -> bool {
        let steps = from.steps_to(target);
        self == Self::All
            || match attack {
                Command::Move(direction) => {
                    steps <= 1 || (from + direction).steps_to(target) < steps
                }
                Command::Wait => true,
                Command::Bomb => steps <= REACH as u32 + 1,
            }
    }
}

pub(super) struct Prover<'a> {
    attacks: Attacks,
    stages: &'a mut Stages,
    known: FxHashMap<Key, Bounds>,
}

impl<'a> Prover<'a> {
    pub fn new(stages: &'a mut Stages, attacks: Attacks) -> Self {
        Self {
            attacks,
            known: table(USUAL_POSITIONS),
            stages,
        }
    }

    /// Whether the bot, which has a way out of the present bombs, can keep one for `ticks` ticks.
    pub fn holds(&mut self, position: Position, ticks: u8) -> Result<bool, OutOfWork> {
        if ticks == 0 || self.is_out_of_reach(position, ticks) {
            return Ok(true);
        }
        let unknown = Bounds {
            holds_for: 0,
            fails_within: u8::MAX,
        };
        let mut bounds = self.known.get(&position.key()).copied().unwrap_or(unknown);
        if ticks <= bounds.holds_for || ticks >= bounds.fails_within {
            return Ok(ticks <= bounds.holds_for);
        }
        self.stages.spend()?;
        let holds = self.has_defence(position, ticks)?;
        if holds {
            bounds.holds_for = ticks;
        } else {
            bounds.fails_within = ticks;
        }
        self.known.insert(position.key(), bounds);
        Ok(holds)
    }

    /// Whether the bot can just stand still, as no bomb can be laid near it in time.
    fn is_out_of_reach(&self, Position { stage, cells }: Position, ticks: u8) -> bool {
        cells[BOT].steps_to(cells[RIVAL]) >= u32::from(ticks) + REACH as u32
            && !self.stages[stage].threatened.contains(cells[BOT])
    }

    fn has_defence(&mut self, position: Position, ticks: u8) -> Result<bool, OutOfWork> {
        for command in self.defences(position) {
            if self.defends(position, command, ticks)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the position [holds](Self::holds) if the bot starts with `command`.
    #[inline]
    pub fn defends(
        &mut self,
        position: Position,
        command: Command,
        ticks: u8,
    ) -> Result<bool, OutOfWork> {
        let from = position.cells[BOT];
        let to = command.destination(from);
        match self.stages.after(position.stage, BOT, command, from) {
            Some(stage) if self.stages[stage].safe.contains(to) => {
                self.withstands_every_attack(Position { stage, ..position }, to, ticks)
            }
            _ => Ok(false),
        }
    }

    /// The likeliest defences come first: toward room and away from the rival, and a bomb last.
    fn defences(&self, Position { stage, cells }: Position) -> [Command; COMMANDS] {
        let stage = &self.stages[stage];
        let promise = |command: Command| {
            let to = command.destination(cells[BOT]);
            if command == Command::Bomb || !stage.safe.contains(to) {
                return 0;
            }
            let is_exit = |&direction: &Direction| stage.walkable.contains(to + direction);
            let exits = Direction::ALL.into_iter().filter(is_exit).count() as u32;
            let is_clear = u32::from(!stage.threatened.contains(to));
            to.steps_to(cells[RIVAL]) + exits + 2 * is_clear
        };
        let mut ranked = Command::ALL.map(|command| (promise(command), command));
        ranked.sort_by_key(|&(promise, _)| Reverse(promise));
        ranked.map(|(_, command)| command)
    }

    fn withstands_every_attack(
        &mut self,
        position: Position,
        to: Point,
        ticks: u8,
    ) -> Result<bool, OutOfWork> {
        let from = position.cells[RIVAL];
        let covered = self.attacks;
        let attacks = Command::ALL.into_iter().rev();
        for attack in attacks.filter(|&attack| covered.include(attack, from, to)) {
            let Some(stage) = self.stages.after(position.stage, RIVAL, attack, from) else {
                continue;
            };
            for cells in outcomes(position.cells, [to, attack.destination(from)]) {
                if !self.withstands(Position { stage, cells }, ticks)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Judges a position in which both have moved, and the fuses are about to burn.
    fn withstands(
        &mut self,
        Position { stage, cells }: Position,
        ticks: u8,
    ) -> Result<bool, OutOfWork> {
        let stage = &self.stages[stage];
        let is_safe = stage.safe.contains(cells[BOT]);
        if !is_safe || stage.flames.contains(cells[RIVAL]) {
            return Ok(is_safe);
        }
        self.holds(
            Position {
                stage: stage.next,
                cells,
            },
            ticks - 1,
        )
    }
}
