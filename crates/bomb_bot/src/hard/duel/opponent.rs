//! Learns, while playing, what kind of command each enemy tends to give.

use bomb_rules::{Command, PlayerId};
use grid_core::Point;
use rustc_hash::FxHashMap;

use super::action_kind::{ActionKind, Choice, KINDS};
use crate::hard::view::View;
use crate::hard::{COMMANDS, PerCommand, blended, is_asleep, normalised, weights};
use crate::situation::{Enemy, Situation};

/// No liking moves by more than this factor, so that no kind is ever ruled out.
const MOST_FACTOR: f32 = 1000.0;

/// What is expected of an enemy.
#[derive(Clone, Copy)]
pub(super) enum Opponent {
    /// It picks each command in proportion to its liking for that kind.
    Awake(Policy),
    /// It waits.
    Asleep,
}

impl Opponent {
    pub fn is_asleep(&self) -> bool {
        matches!(self, Self::Asleep)
    }

    pub fn chances(&self, choice: Choice) -> PerCommand {
        match self {
            Self::Awake(policy) => policy.chances(choice),
            Self::Asleep => Command::ALL.map(|command| f32::from(command == Command::Wait)),
        }
    }

    /// The chances, with some room for every possible command.
    pub fn smoothed_chances(&self, choice: Choice) -> PerCommand {
        let uniform = choice.map(|kind| match kind {
            None => 0.0,
            Some(ActionKind::Fatal) => weights::FATAL_SHARE,
            Some(_) => 1.0,
        });
        blended(
            self.chances(choice),
            weights::SMOOTHING,
            normalised(uniform),
        )
    }
}

/// How many times more than a stranger an enemy likes each kind.
#[derive(Clone, Copy)]
pub(super) struct Policy([f32; KINDS]);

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

    /// Takes a step up the likelihood of what was seen, which is that one of the commands that `fit` was given.
    fn learn(&mut self, choice: Choice, fit: [bool; COMMANDS]) {
        let expected = self.chances(choice);
        let fitting: PerCommand =
            std::array::from_fn(|index| expected[index] * f32::from(fit[index]));
        if fitting == [0.0; COMMANDS] {
            return;
        }
        for ((kind, seen), expected) in choice.into_iter().zip(normalised(fitting)).zip(expected) {
            if let Some(kind) = kind {
                let factor =
                    self.0[kind as usize] * (weights::LEARNING_RATE * (seen - expected)).exp();
                self.0[kind as usize] = factor.clamp(1.0 / MOST_FACTOR, MOST_FACTOR);
            }
        }
    }
}

/// A choice that an enemy is making in the present tick. The cells are the map's.
struct Observation {
    enemy: PlayerId,
    from: Point,
    bot: Point,
    choice: Choice,
}

/// Keeps each enemy's policy.
#[derive(Default)]
pub(in crate::hard) struct OpponentModel {
    policies: FxHashMap<PlayerId, Policy>,
    observations: Vec<Observation>,
}

impl OpponentModel {
    /// Notes the choice that `enemy` faces, and says what to expect of it.
    pub(super) fn watch(&mut self, view: &View, enemy: &Enemy, choice: Choice) -> Opponent {
        if is_asleep(enemy) {
            return Opponent::Asleep;
        }
        let (from, bot) = (enemy.position + view.origin, view.position + view.origin);
        self.observations.push(Observation {
            enemy: enemy.id,
            from,
            bot,
            choice,
        });
        Opponent::Awake(self.policies.get(&enemy.id).copied().unwrap_or_default())
    }

    /// Learns from what the watched enemies chose, if the round has gone on to a `next` situation.
    pub fn learn(&mut self, next: Option<&Situation>) {
        for observation in self.observations.drain(..) {
            if let Some(fit) = next.and_then(|next| observation.commands_that_fit(next)) {
                self.policies
                    .entry(observation.enemy)
                    .or_default()
                    .learn(observation.choice, fit);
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

    #[test]
    fn an_enemy_who_keeps_approaching_is_expected_to() {
        let choice = [
            Some(ActionKind::Stand),
            Some(ActionKind::Approach),
            Some(ActionKind::Retreat),
            None,
            None,
            Some(ActionKind::BombAtBot),
        ];
        let mut policy = Policy::default();
        assert!(policy.chances(choice)[1] < 0.5);
        for _ in 0..20 {
            policy.learn(choice, [false, true, false, false, false, false]);
        }
        assert!(policy.chances(choice)[1] > 0.9);
    }
}
