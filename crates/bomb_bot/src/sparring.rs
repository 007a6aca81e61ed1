//! The simple levels that play unlike the medium one, and so show whether a gain carries over.

use bomb_rules::Command;
use grid_core::{Bitboard, Direction, Grid};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::distances::Distances;
use crate::forecast::Forecast;
use crate::medium::can_bomb;
use crate::situation::Situation;

/// The hider digs until it can walk to so many cells.
const HIDEOUT: usize = 16;
/// The rusher bombs an enemy who is within so many steps.
const RUSH_RANGE: u32 = 2;

/// The [levels](crate::Level) that this module plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Farmer,
    Hider,
    Rusher,
}

pub(crate) fn decide(style: Style, situation: &Situation, rng: &mut impl Rng) -> Command {
    let (field, here) = (&situation.field, situation.position);
    let enemies = field.floor().cleared().with(situation.enemy_cells());
    let room = || enemies.cleared().with([here]).flood(field.floor()).count();
    let digs = style == Style::Farmer || (style == Style::Hider && room() < HIDEOUT);
    let goals = if digs { field.stones() } else { &enemies };
    let distances = Distances::digging(field, goals.points());
    let ticks = |cell| distances.get(cell).map_or(0, i64::from);

    let is_in_the_way = |direction| {
        let cell = here + direction;
        field.stones().contains(cell) && ticks(cell) < ticks(here)
    };
    let is_close = |cell| here.steps_to(cell) <= RUSH_RANGE;
    let wants_bomb = match style {
        Style::Hider if !digs => false,
        Style::Rusher if enemies.points().any(is_close) => true,
        _ => Direction::ALL.into_iter().any(is_in_the_way),
    };
    if wants_bomb && can_bomb(situation, &enemies) {
        return Command::Bomb;
    }

    let forecast: Forecast<Grid> = Forecast::new(field.clone(), &enemies);
    let threatened = forecast.threatened();
    let merit = |cell| {
        let is_sheltered = style == Style::Rusher || !threatened.contains(cell);
        let progress = match style {
            Style::Hider if !digs => ticks(cell),
            // It has no way out of a bomb here, but may have from the next cell.
            _ if wants_bomb && cell == here => i64::MIN,
            _ => -ticks(cell),
        };
        (forecast.lifetime(cell), is_sheltered, progress)
    };
    let mut commands = Direction::ALL.map(Command::Move).to_vec();
    commands.push(Command::Wait);
    commands.shuffle(rng);
    let best = commands
        .into_iter()
        .max_by_key(|&command| forecast.destination(here, command).map(merit));
    best.unwrap_or_default()
}
