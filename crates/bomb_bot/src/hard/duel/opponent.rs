//! Learns, while playing, what each enemy is likely to do.
//!
//! A *policy* gives each kind of command a weight, and carries over to new positions. Most bots also
//! repeat themselves, so what an enemy did in the very same position counts for more.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use bomb_rules::{Command, PlayerId};
use grid_core::Point;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::action_kind::{ActionKind, Choice, KINDS, choice};
use super::stages::{BOT, Position, RIVAL, Stages};
use crate::hard::view::View;
use crate::hard::{COMMANDS, PerCommand, blended, is_asleep, normalised, plus, weights};
use crate::situation::{Enemy, Situation};

/// No weight moves by more than this factor, so that no kind is ever ruled out.
const MOST_FACTOR: f32 = 1000.0;
/// Bombs further than this from an enemy are no part of its position.
const BOMBS_WITHIN: u32 = 5;
/// The positions are forgotten when there are so many, which bounds the memory.
const MOST_POSITIONS: usize = 100_000;

/// The hash of an enemy, and of what it faces on the map.
type PositionKey = u64;

/// What is expected of one enemy.
#[derive(Clone, Copy)]
pub(super) struct Opponent<'a> {
    id: PlayerId,
    /// There is none for a sleeper, who waits.
    policy: Option<Policy>,
    has_acted: bool,
    /// From 0 to 1: how often it does other than its policy expects.
    pub surprise: f32,
    history: &'a FxHashMap<PositionKey, PerCommand>,
    /// The map's cell at the window's top left.
    origin: Point,
}

impl Opponent<'_> {
    pub fn is_asleep(&self) -> bool {
        self.policy.is_none()
    }

    /// Whether it is asleep and has been all round. One who has acted may only be lying in wait.
    pub fn is_harmless(&self) -> bool {
        self.is_asleep() && !self.has_acted
    }

    /// The chance of each of its commands.
    pub fn chances(&self, stages: &mut Stages, position: Position) -> PerCommand {
        let Some(policy) = self.policy else {
            return Command::ALL.map(|command| f32::from(command == Command::Wait));
        };
        let choice = choice(stages, position);
        let chances = policy.chances(choice);
        match self.history.get(&self.key(stages, position, choice)) {
            Some(&counts) => normalised(plus(counts, weights::POLICY_WEIGHT, chances)),
            None => chances,
        }
    }

    /// The chances, with some room for every possible command.
    pub fn smoothed_chances(&self, stages: &mut Stages, position: Position) -> PerCommand {
        let uniform = choice(stages, position).map(|kind| match kind {
            None => 0.0,
            Some(ActionKind::Fatal) => weights::FATAL_SHARE,
            Some(_) => 1.0,
        });
        blended(
            self.chances(stages, position),
            weights::SMOOTHING,
            normalised(uniform),
        )
    }

    /// What to learn from, once the next state shows what it chose.
    pub fn observation(&self, stages: &mut Stages, position: Position) -> Option<Observation> {
        let choice = choice(stages, position);
        self.policy.map(|_| Observation {
            enemy: self.id,
            from: position.cells[RIVAL] + self.origin,
            bot: position.cells[BOT] + self.origin,
            choice,
            key: self.key(stages, position, choice),
        })
    }

    fn key(
        &self,
        stages: &Stages,
        Position { stage, cells }: Position,
        choice: Choice,
    ) -> PositionKey {
        let bombs = stages[stage].field.bombs().iter();
        let near = bombs.filter(|bomb| bomb.position.steps_to(cells[RIVAL]) <= BOMBS_WITHIN);
        // Bombs of one tick come in any order.
        let hashes =
            near.map(|bomb| FxBuildHasher.hash_one((bomb.position + self.origin, bomb.fuse)));
        let bombs = hashes.fold(0, |all, hash| all ^ hash);
        FxBuildHasher.hash_one((self.id, cells.map(|cell| cell + self.origin), bombs, choice))
    }
}

/// The factor by which an enemy's weight for each kind differs from its prior.
#[derive(Clone, Copy)]
struct Policy([f32; KINDS]);

impl Default for Policy {
    fn default() -> Self {
        Self([1.0; KINDS])
    }
}

impl Policy {
    fn chances(&self, choice: Choice) -> PerCommand {
        let weight = |kind: ActionKind| kind.prior() * self.0[kind as usize];
        normalised(choice.map(|kind| kind.map_or(0.0, weight)))
    }

    /// Takes a step up the log-likelihood of what was seen. A command's share of `seen` is the chance
    /// that it was the one given.
    fn learn(&mut self, choice: Choice, seen: PerCommand) {
        for ((kind, seen), expected) in choice.into_iter().zip(seen).zip(self.chances(choice)) {
            if let Some(kind) = kind {
                let factor = &mut self.0[kind as usize];
                *factor *= (weights::LEARNING_RATE * (seen - expected)).exp();
                *factor = factor.clamp(1.0 / MOST_FACTOR, MOST_FACTOR);
            }
        }
    }
}

/// What has been learnt of one enemy.
struct Profile {
    policy: Policy,
    /// Its latest choices, oldest first, each with what it was seen to do.
    recent: VecDeque<(Choice, PerCommand)>,
    /// A running mean of the chance that the policy gave to the commands that did not come.
    surprise: f32,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            policy: Policy::default(),
            recent: VecDeque::new(),
            surprise: weights::FIRST_SURPRISE,
        }
    }
}

impl Profile {
    /// `fitting` has the policy's chance for each command that may have been given, and 0 for the rest.
    ///
    /// All the recent choices are gone over again, so that a strict rule soon counts as one. An
    /// attack of ten ticks multiplies ten chances, and would otherwise get lost in unlikely lines.
    fn learn(&mut self, choice: Choice, fitting: PerCommand) {
        let surprise = 1.0 - fitting.iter().sum::<f32>();
        self.surprise += weights::SURPRISE_RATE * (surprise - self.surprise);
        if self.recent.len() == weights::MEMORY {
            self.recent.pop_front();
        }
        self.recent.push_back((choice, normalised(fitting)));
        for &(choice, seen) in &self.recent {
            self.policy.learn(choice, seen);
        }
    }
}

/// A choice that an enemy is making in the present tick. The cells are the map's.
pub(super) struct Observation {
    enemy: PlayerId,
    from: Point,
    bot: Point,
    choice: Choice,
    key: PositionKey,
}

/// All that has been learnt of the enemies.
#[derive(Default)]
pub(in crate::hard) struct OpponentModel {
    profiles: FxHashMap<PlayerId, Profile>,
    /// How often each command was given in each position.
    history: FxHashMap<PositionKey, PerCommand>,
    pending: Vec<Observation>,
}

impl OpponentModel {
    pub(super) fn opponent(&self, view: &View, enemy: &Enemy) -> Opponent<'_> {
        let stranger = Profile::default();
        let profile = self.profiles.get(&enemy.id).unwrap_or(&stranger);
        Opponent {
            id: enemy.id,
            policy: (!is_asleep(enemy)).then_some(profile.policy),
            surprise: profile.surprise,
            has_acted: enemy.has_acted,
            history: &self.history,
            origin: view.origin,
        }
    }

    /// Keeps `observations` for the next call of [`learn`](Self::learn).
    pub(super) fn watch(&mut self, observations: Vec<Observation>) {
        self.pending = observations;
    }

    /// Learns from what the watched enemies chose, if the round has gone on to a `next` situation.
    pub fn learn(&mut self, next: Option<&Situation>) {
        if self.history.len() >= MOST_POSITIONS {
            self.history.clear();
        }
        for observation in self.pending.drain(..) {
            let Some(fit) = next.and_then(|next| observation.commands_that_fit(next)) else {
                continue;
            };
            let profile = self.profiles.entry(observation.enemy).or_default();
            let expected = profile.policy.chances(observation.choice);
            let fitting: PerCommand =
                std::array::from_fn(|index| expected[index] * f32::from(fit[index]));
            if fitting != [0.0; COMMANDS] {
                profile.learn(observation.choice, fitting);
                let counts = self.history.entry(observation.key).or_default();
                *counts = plus(*counts, 1.0, normalised(fitting));
            }
        }
    }
}

impl Observation {
    /// There may be several, as a move that the bot blocked looks like waiting.
    fn commands_that_fit(&self, next: &Situation) -> Option<[bool; COMMANDS]> {
        let now = next
            .enemies
            .iter()
            .find(|enemy| enemy.id == self.enemy)?
            .position;
        let was_armed = self.choice[COMMANDS - 1].is_some();
        let has_laid = was_armed && next.field.has_bomb_of(self.enemy);
        Some(Command::ALL.map(|command| {
            let aim = command.destination(self.from);
            let was_blocked = now == self.from && [self.bot, next.position].contains(&aim);
            (command == Command::Bomb) == has_laid && (aim == now || was_blocked)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHOICE: Choice = [
        Some(ActionKind::Stand),
        Some(ActionKind::Approach),
        Some(ActionKind::Retreat),
        None,
        None,
        Some(ActionKind::BombAtPlayer),
    ];

    /// The profile of an enemy who has given the commands with these indices.
    fn profile_after(commands: impl IntoIterator<Item = usize>) -> Profile {
        let mut profile = Profile::default();
        for command in commands {
            let mut fitting = [0.0; COMMANDS];
            fitting[command] = profile.policy.chances(CHOICE)[command];
            profile.learn(CHOICE, fitting);
        }
        profile
    }

    #[test]
    fn an_enemy_who_keeps_approaching_is_soon_expected_to() {
        assert!(profile_after([]).policy.chances(CHOICE)[1] < 0.5);
        assert!(profile_after([1; 10]).policy.chances(CHOICE)[1] > 0.97);
    }

    #[test]
    fn only_an_enemy_who_varies_its_play_keeps_surprising() {
        assert!(profile_after([1; 40]).surprise < 0.1);
        assert!(profile_after([0, 1, 2, 5].repeat(10)).surprise > 0.7);
    }
}
