//! The medium level: a few sound rules, and no search.

use bomb_rules::{Bomb, Command};
use grid_core::{Bitboard, Direction, Grid, Point};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::distances::Distances;
use crate::forecast::{Forecast, TICKS};
use crate::situation::{ME, Situation};

/// Flees if a flame is coming, else bombs what is in the way, else walks toward an enemy.
pub(crate) fn decide(situation: &Situation, rng: &mut impl Rng) -> Command {
    let (field, here) = (&situation.field, situation.position);
    let enemies = field.floor().cleared().with(situation.enemy_cells());
    let forecast = Forecast::new(field.clone(), &enemies);
    let threatened = forecast.threatened();
    let mut directions = Direction::ALL;
    directions.shuffle(rng);

    if threatened.contains(here) {
        return flee(&forecast, here, directions);
    }
    let way = way_onward(situation, directions);
    let is_blocked = way.is_some_and(|way| field.stones().contains(here + way));
    let has_target = field.blast(here).intersects(&enemies);
    if (is_blocked || has_target) && can_bomb(situation, &enemies) {
        return Command::Bomb;
    }
    let is_clear = |cell| forecast.walkable[0].contains(cell) && !threatened.contains(cell);
    match way {
        Some(way) if is_clear(here + way) => Command::Move(way),
        // There is no way out of a bomb here, but there may be from the next cell.
        _ if is_blocked && !field.has_bomb_of(ME) => {
            let aside = directions
                .into_iter()
                .find(|&direction| is_clear(here + direction));
            aside.map_or(Command::Wait, Command::Move)
        }
        _ => Command::Wait,
    }
}

/// The command that lives longest, then finds shelter soonest, then leaves the most room.
fn flee(forecast: &Forecast<Grid>, here: Point, directions: [Direction; 4]) -> Command {
    let threatened = forecast.threatened();
    let prospects = |cell| {
        let reach = forecast.reach(cell);
        let lifetime = forecast.lifetime(cell);
        let is_sheltered = |cells: &&Grid| !(*cells - &threatened).is_empty();
        (
            lifetime,
            reach.iter().filter(is_sheltered).count(),
            reach[TICKS - 1].count(),
        )
    };
    let commands = directions
        .map(Command::Move)
        .into_iter()
        .chain([Command::Wait]);
    commands
        .max_by_key(|&command| forecast.destination(here, command).map(prospects))
        .unwrap_or_default()
}

/// The first step to the nearest enemy, or to the nearest stone if walls keep every enemy away.
fn way_onward(situation: &Situation, directions: [Direction; 4]) -> Option<Direction> {
    let downhill = |distances: Distances| {
        let ticks = |direction| Some((distances.get(situation.position + direction)?, direction));
        let best = directions
            .into_iter()
            .filter_map(ticks)
            .min_by_key(|&(ticks, _)| ticks);
        best.map(|(_, direction)| direction)
    };
    let field = &situation.field;
    downhill(Distances::digging(field, situation.enemy_cells()))
        .or_else(|| downhill(Distances::digging(field, field.stones().points())))
}

/// Whether the bomb is in hand, and there is a way out of its blast and of all that it sets off.
pub(crate) fn can_bomb(situation: &Situation, enemies: &Grid) -> bool {
    let mut field = situation.field.clone();
    !field.has_bomb_of(ME)
        && field.lay(Bomb::new(situation.position, Some(ME)))
        && Forecast::new(field, enemies).safe[0].contains(situation.position)
}
