//! Learns, while playing, what kind of command each enemy tends to give.

use bomb_rules::{Command, PlayerId};
use grid_core::Point;
use rustc_hash::FxHashMap;

use super::deeds::{Choice, DEEDS, Deed};
use crate::hard::view::View;
use crate::hard::{COMMANDS, PerCommand, blended, is_asleep, normalised, weights};
use crate::situation::{Enemy, Situation};

/// No liking moves by more than this factor, so that no deed is ever ruled out.
const MOST_TASTE: f32 = 1000.0;

/// What is expected of an enemy.
#[derive(Clone, Copy)]
pub(super) enum Habits {
    /// It picks each command in proportion to its liking for that deed.
    Awake(Tastes),
    /// It waits.
    Asleep,
}

impl Habits {
    pub fn is_asleep(&self) -> bool {
        matches!(self, Self::Asleep)
    }

    pub fn chances(&self, choice: Choice) -> PerCommand {
        match self {
            Self::Awake(tastes) => tastes.chances(choice),
            Self::Asleep => Command::ALL.map(|command| f32::from(command == Command::Wait)),
        }
    }

    /// The chances, with some room for every possible command.
    pub fn chances_with_whims(&self, choice: Choice) -> PerCommand {
        let whims = choice.map(|deed| match deed {
            None => 0.0,
            Some(Deed::Fatal) => weights::FATAL_WHIM,
            Some(_) => 1.0,
        });
        blended(self.chances(choice), weights::WHIM, normalised(whims))
    }
}

/// How many times more than a stranger an enemy likes each deed.
#[derive(Clone, Copy)]
pub(super) struct Tastes([f32; DEEDS]);

impl Default for Tastes {
    fn default() -> Self {
        Self([1.0; DEEDS])
    }
}

impl Tastes {
    fn chances(&self, choice: Choice) -> PerCommand {
        let liking = |deed: Deed| weights::first_liking(deed) * self.0[deed as usize];
        normalised(choice.map(|deed| deed.map_or(0.0, liking)))
    }

    /// Takes a step up the likelihood of what was seen, which is that one of the commands that `fit` was given.
    fn learn(&mut self, choice: Choice, fit: [bool; COMMANDS]) {
        let expected = self.chances(choice);
        let fitting: PerCommand =
            std::array::from_fn(|index| expected[index] * f32::from(fit[index]));
        if fitting == [0.0; COMMANDS] {
            return;
        }
        for ((deed, seen), expected) in choice.into_iter().zip(normalised(fitting)).zip(expected) {
            if let Some(deed) = deed {
                let taste =
                    self.0[deed as usize] * (weights::LEARNING_RATE * (seen - expected)).exp();
                self.0[deed as usize] = taste.clamp(1.0 / MOST_TASTE, MOST_TASTE);
            }
        }
    }
}

/// A choice that an enemy is making in the present tick. The cells are the map's.
struct Sighting {
    enemy: PlayerId,
    from: Point,
    bot: Point,
    choice: Choice,
}

/// Keeps each enemy's tastes.
#[derive(Default)]
pub(in crate::hard) struct Watcher {
    tastes: FxHashMap<PlayerId, Tastes>,
    sightings: Vec<Sighting>,
}

impl Watcher {
    /// Notes the choice that `enemy` faces, and says what to expect of it.
    pub(super) fn watch(&mut self, view: &View, enemy: &Enemy, choice: Choice) -> Habits {
        if is_asleep(enemy) {
            return Habits::Asleep;
        }
        let (from, bot) = (enemy.position + view.origin, view.position + view.origin);
        self.sightings.push(Sighting {
            enemy: enemy.id,
            from,
            bot,
            choice,
        });
        Habits::Awake(self.tastes.get(&enemy.id).copied().unwrap_or_default())
    }

    /// Learns from what the watched enemies chose, if the round has gone on to a `next` situation.
    pub fn learn(&mut self, next: Option<&Situation>) {
        for sighting in self.sightings.drain(..) {
            if let Some(fit) = next.and_then(|next| sighting.commands_that_fit(next)) {
                self.tastes
                    .entry(sighting.enemy)
                    .or_default()
                    .learn(sighting.choice, fit);
            }
        }
    }
}

impl Sighting {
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
            Some(Deed::Stand),
            Some(Deed::Approach),
            Some(Deed::Retreat),
            None,
            None,
            Some(Deed::BombAtBot),
        ];
        let mut tastes = Tastes::default();
        assert!(tastes.chances(choice)[1] < 0.5);
        for _ in 0..20 {
            tastes.learn(choice, [false, true, false, false, false, false]);
        }
        assert!(tastes.chances(choice)[1] > 0.9);
    }
}
