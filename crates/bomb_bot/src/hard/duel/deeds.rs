//! Sorts the rival's commands into a few kinds, so that what it did in one place tells of another.

use bomb_rules::{Command, Field};
use grid_core::{Bitboard, Direction, Point};

use super::stages::{Position, RIVAL, Stage, Stages};
use crate::forecast::blast;
use crate::hard::COMMANDS;
use crate::hard::view::Window;

/// What a command amounts to, seen from the rival's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hard) enum Deed {
    /// Leaves it no way out of the flames.
    Fatal,
    /// Leaves it a way out only through the bot's cell.
    Gamble,
    BombAtBot,
    BombAtStone,
    BombAtNothing,
    /// Under threat: steps out of it.
    Shelter,
    /// Under threat: steps next to a shelter.
    NearShelter,
    /// Under threat: any other step.
    Stray,
    /// Under threat: waits.
    Linger,
    /// In shelter: steps under threat.
    Dare,
    /// In shelter: waits.
    Stand,
    /// In shelter: steps toward the bot.
    Approach,
    /// In shelter: steps away from the bot.
    Retreat,
}

pub(super) const DEEDS: usize = Deed::Retreat as usize + 1;

/// The deed of each command that is possible.
pub(super) type Choice = [Option<Deed>; COMMANDS];

pub(super) fn choice(stages: &mut Stages, position: Position) -> Choice {
    Command::ALL.map(|command| deed(stages, position, command))
}

fn deed(stages: &mut Stages, position: Position, command: Command) -> Option<Deed> {
    let [bot, from] = position.cells;
    let (stage, to) = (
        stages.after(position.stage, RIVAL, command, from)?,
        command.destination(from),
    );
    if !stages[stage].safe.contains(to) {
        return Some(Deed::Fatal);
    }
    let is_threatened = [from, to].map(|cell| stages[stage].threatened.contains(cell));
    if is_threatened[1] && !stages.safe_around(stage, bot).contains(to) {
        return Some(Deed::Gamble);
    }
    Some(match (command, is_threatened) {
        (Command::Bomb, _) => bomb_deed(&stages[stage].field, from, bot),
        (Command::Wait, [true, _]) => Deed::Linger,
        (Command::Wait, [false, _]) => Deed::Stand,
        (_, [true, false]) => Deed::Shelter,
        (_, [true, true]) if is_near_shelter(&stages[stage], to) => Deed::NearShelter,
        (_, [true, true]) => Deed::Stray,
        (_, [false, true]) => Deed::Dare,
        _ if stages.steps(bot, to) < stages.steps(bot, from) => Deed::Approach,
        _ => Deed::Retreat,
    })
}

fn is_near_shelter(stage: &Stage, cell: Point) -> bool {
    let shelters = stage.walkable - stage.threatened;
    Direction::ALL
        .into_iter()
        .any(|direction| shelters.contains(cell + direction))
}

fn bomb_deed(field: &Field<Window>, centre: Point, bot: Point) -> Deed {
    let blast = blast(field, centre);
    if blast.contains(bot) {
        Deed::BombAtBot
    } else if blast.intersects(field.stones()) {
        Deed::BombAtStone
    } else {
        Deed::BombAtNothing
    }
}
