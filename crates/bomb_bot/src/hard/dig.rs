//! Picks the next cell to bomb, and scores each command by how soon it leads there.

use std::hash::BuildHasher;

use bomb_rules::{Bomb, Command, Field, REACH};
use grid_core::{Bitboard, Direction, Grid, Point};
use rustc_hash::FxBuildHasher;

use super::weights::Aim;
use super::{IMPOSSIBLE, PerCommand, is_asleep, weights};
use crate::distances::Distances;
use crate::forecast::{Forecast, TICKS};
use crate::situation::{ME, Situation};

/// `variation` picks among the spots that are about as good.
pub(super) fn scores(situation: &Situation, needs_points: bool, variation: u64) -> PerCommand {
    let size = situation.field.floor().size();
    let is_late = situation.ticks as usize > weights::FARM_AFTER * (size.rows + size.cols);
    let farms = needs_points && is_late && !situation.field.stones().is_empty();
    let digger = Digger::new(
        situation,
        if farms {
            weights::FARMING
        } else {
            weights::HUNTING
        },
    );
    let target = digger.best_spot(variation);
    let to_target = match target {
        Some(spot) => Distances::walking(digger.settled.floor(), [spot]),
        None => Distances::walking(digger.settled.floor(), situation.enemy_cells()),
    };
    Command::ALL.map(|command| match command {
        Command::Bomb => digger.bomb_score(target),
        _ => digger.step_score(command, &to_target),
    })
}

struct Digger<'a> {
    situation: &'a Situation,
    enemies: Grid,
    forecast: Forecast<Grid>,
    /// The field once the present bombs have gone off.
    settled: Field,
    /// The number of moves before the bot can lay again.
    reload: usize,
    aim: Aim,
}

impl<'a> Digger<'a> {
    fn new(situation: &'a Situation, aim: Aim) -> Self {
        let mut settled = situation.field.clone();
        let mut reload = 0;
        for _ in 0..TICKS {
            reload += usize::from(settled.has_bomb_of(ME));
            settled.burn_fuses(|_| ());
        }
        let enemies = settled.floor().cleared().with(situation.enemy_cells());
        let forecast = Forecast::new(situation.field.clone(), &settled.floor().cleared());
        Self {
            situation,
            enemies,
            forecast,
            settled,
            reload,
            aim,
        }
    }

    /// The spot that costs the fewest ticks, counting the way on to an enemy and less what it hits.
    fn best_spot(&self, variation: u64) -> Option<Point> {
        let (to_prey, pull) = self.prey();
        let floor = self.settled.floor() - &self.enemies;
        let from_start = Distances::walking(&floor, self.places_when_armed().points());

        let most_worth = 4.0 * self.aim.stone + weights::STRIKE;
        let (mut best, mut least) = (None, f32::INFINITY);
        for (spot, walk) in from_start.nearest_first() {
            if walk as f32 - most_worth >= least {
                break;
            }
            let Some(cost) = self.bomb_cost(spot, &to_prey, pull) else {
                continue;
            };
            // Of two equal spots, the nearer one leaves more time for surprises.
            let cost = cost + walk as f32 + 0.01 * spot.steps_to(self.situation.position) as f32;
            let luck = (FxBuildHasher.hash_one((variation, spot)) % 256) as f32 / 256.0;
            let cost = cost + weights::VARIETY * luck;
            if cost < least && has_way_out(&floor, spot) {
                (best, least) = (Some(spot), cost);
            }
        }
        best
    }

    /// The distances to the enemies worth going for, and what each tick of them costs.
    fn prey(&self) -> (Distances, f32) {
        let sleepers = self
            .situation
            .enemies
            .iter()
            .filter(|enemy| is_asleep(enemy));
        let to_sleeper = Distances::digging(&self.settled, sleepers.map(|enemy| enemy.position));
        if to_sleeper.get(self.situation.position).is_some() {
            return (to_sleeper, weights::PULL_OF_SLEEPER);
        }
        (
            Distances::digging(&self.settled, self.enemies.points()),
            self.aim.pull,
        )
    }

    /// Where the bot can be, and safely, when its bomb is back in hand.
    fn places_when_armed(&self) -> Grid {
        let here = self.situation.position;
        let Some(tick) = self.reload.checked_sub(1) else {
            return self.enemies.cleared().with([here]);
        };
        let firsts = Command::ALL
            .into_iter()
            .filter_map(|command| self.forecast.destination(here, command));
        firsts.fold(self.enemies.cleared(), |places, first| {
            places | self.safe_reach(first, tick)
        })
    }

    fn safe_reach(&self, first: Point, tick: usize) -> Grid {
        &self.forecast.reach(first)[tick] & &self.forecast.safe[tick]
    }

    /// The cost in ticks of a bomb on `spot`, if it hits anything.
    fn bomb_cost(&self, spot: Point, to_prey: &Distances, pull: f32) -> Option<f32> {
        let (mut worth, mut onward, mut strikes) = (0.0, None, false);
        for cell in self.settled.blast_cells(spot) {
            let ticks = if self.settled.stones().contains(cell) {
                worth += self.aim.stone;
                to_prey
                    .get(cell)
                    .map_or(0, |ticks| ticks + cell.steps_to(spot))
            } else if self.enemies.contains(cell) && pull > 0.0 {
                strikes = true;
                to_prey.get(cell).unwrap_or(0)
            } else {
                continue;
            };
            onward = Some(ticks.min(onward.unwrap_or(u32::MAX)));
        }
        Some(pull * onward? as f32 - worth - f32::from(strikes) * weights::STRIKE)
    }

    fn bomb_score(&self, target: Option<Point>) -> f32 {
        let here = self.situation.position;
        let mut field = self.situation.field.clone();
        if self.reload > 0 || !field.lay(Bomb::new(here, Some(ME))) {
            return IMPOSSIBLE;
        }
        if !Forecast::new(field, &self.enemies.cleared()).safe[0].contains(here) {
            return weights::DEATH;
        }
        let is_on_spot = target == Some(here);
        let ticks = if is_on_spot {
            weights::BOMB_ON_SPOT
        } else {
            -weights::BOMB_WASTED
        };
        self.aim.tick * ticks
    }

    /// Scores a move, or waiting, by the ticks that it saves.
    fn step_score(&self, command: Command, to_target: &Distances) -> f32 {
        let here = self.situation.position;
        let Some(first) = self.forecast.destination(here, command) else {
            return IMPOSSIBLE;
        };
        if !self.forecast.safe[0].contains(first) {
            return weights::DEATH + self.forecast.lifetime(first) as f32;
        }
        let ticks = |cell| to_target.get(cell).unwrap_or(0) as f32;
        let when_armed = self.safe_reach(first, self.reload.saturating_sub(1));
        let remaining = when_armed.points().map(ticks).fold(f32::INFINITY, f32::min);
        let saved = (ticks(here) - remaining) + weights::HEAD_START * (ticks(here) - ticks(first));
        let exposure = f32::from(self.forecast.threatened().contains(first));
        self.aim.tick * (saved - weights::EXPOSURE * exposure)
    }
}

/// Whether a bomb on `spot` leaves a corner to turn, or a straight run longer than its arm.
fn has_way_out(floor: &Grid, spot: Point) -> bool {
    Direction::ALL.into_iter().any(|direction| {
        let step = direction.offset();
        let aside = Point::new(step.col, step.row);
        let run = (1..=REACH + 1).map(|distance| spot + step * distance);
        run.take_while(|&cell| floor.contains(cell)).any(|cell| {
            cell.steps_to(spot) > REACH as u32
                || floor.contains(cell + aside)
                || floor.contains(cell - aside)
        })
    })
}
