//! Keeps the bot from trying the same thing for ever.
//!
//! Two bots easily settle into a dance that leads nowhere. So a command costs a little for each time
//! that it has been given from this cell, with the nearest enemy on that one.

use grid_core::Point;
use rustc_hash::FxHashMap;

use super::{PerCommand, weights};
use crate::situation::{ME, Situation};

/// The penalty of each command, by the cells of the bot and its nearest enemy.
#[derive(Default)]
pub(super) struct Repetitions(FxHashMap<[Point; 2], PerCommand>);

impl Repetitions {
    /// Starts afresh with each round, and whenever the bot breaks a stone, which is progress.
    pub fn observe(&mut self, situation: Option<&Situation>) {
        if situation.is_none_or(|situation| situation.scorers.contains(&ME)) {
            self.0.clear();
        }
    }

    pub fn penalties(&self, situation: &Situation) -> PerCommand {
        let penalties = cells(situation).and_then(|cells| self.0.get(&cells));
        penalties.copied().unwrap_or_default()
    }

    /// Notes that the bot has given the command with this index.
    pub fn count(&mut self, situation: &Situation, command: usize) {
        if let Some(cells) = cells(situation) {
            let penalty = &mut self.0.entry(cells).or_default()[command];
            *penalty = (*penalty + weights::REPETITION).min(weights::MOST_REPETITION);
        }
    }
}

fn cells(situation: &Situation) -> Option<[Point; 2]> {
    let here = situation.position;
    let nearest = situation
        .enemy_cells()
        .min_by_key(|cell| cell.steps_to(here))?;
    (nearest.steps_to(here) <= weights::DUEL_RANGE).then_some([here, nearest])
}
