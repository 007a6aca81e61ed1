//! Sorts the rival's commands into a few kinds, so that what it did in one place tells of another.

use bomb_rules::{Command, Field};
use grid_core::{Bitboard, Direction, Point};

use super::stages::{Position, RIVAL, Stage, Stages};
use crate::hard::COMMANDS;
use crate::hard::window::Window;

/// What a command amounts to, seen from the rival's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ActionKind {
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

impl ActionKind {
    /// How likely an enemy who has not been watched yet is to pick this kind, beside the others.
    pub const fn prior(self) -> f32 {
        match self {
            Self::Fatal => 0.02,
            Self::BombAtNothing => 0.2,
            Self::Gamble | Self::Dare => 0.3,
            Self::Linger => 0.4,
            Self::Stray => 0.6,
            Self::Retreat => 0.7,
            Self::Stand => 1.0,
            Self::BombAtBot | Self::BombAtStone | Self::NearShelter | Self::Approach => 2.0,
            Self::Shelter => 6.0,
        }
    }
}

pub(super) const KINDS: usize = ActionKind::Retreat as usize + 1;

/// The kind of each command that is possible.
pub(super) type Choice = [Option<ActionKind>; COMMANDS];

pub(super) fn choice(stages: &mut Stages, position: Position) -> Choice {
    Command::ALL.map(|command| kind_of(stages, position, command))
}

fn kind_of(stages: &mut Stages, position: Position, command: Command) -> Option<ActionKind> {
    let [bot, from] = position.cells;
    let (stage, to) = (
        stages.after(position.stage, RIVAL, command, from)?,
        command.destination(from),
    );
    if !stages[stage].safe.contains(to) {
        return Some(ActionKind::Fatal);
    }
    let is_threatened = [from, to].map(|cell| stages[stage].threatened.contains(cell));
    if is_threatened[1] && !stages.safe_around(stage, bot).contains(to) {
        return Some(ActionKind::Gamble);
    }
    Some(match (command, is_threatened) {
        (Command::Bomb, _) => kind_of_bomb(&stages[stage].field, from, bot),
        (Command::Wait, [true, _]) => ActionKind::Linger,
        (Command::Wait, [false, _]) => ActionKind::Stand,
        (_, [true, false]) => ActionKind::Shelter,
        (_, [true, true]) if is_near_shelter(&stages[stage], to) => ActionKind::NearShelter,
        (_, [true, true]) => ActionKind::Stray,
        (_, [false, true]) => ActionKind::Dare,
        _ if stages.steps(bot, to) < stages.steps(bot, from) => ActionKind::Approach,
        _ => ActionKind::Retreat,
    })
}

fn is_near_shelter(stage: &Stage, cell: Point) -> bool {
    let shelters = stage.walkable - stage.threatened;
    Direction::ALL
        .into_iter()
        .any(|direction| shelters.contains(cell + direction))
}

fn kind_of_bomb(field: &Field<Window>, centre: Point, bot: Point) -> ActionKind {
    let blast = field.blast(centre);
    if blast.contains(bot) {
        ActionKind::BombAtBot
    } else if blast.intersects(field.stones()) {
        ActionKind::BombAtStone
    } else {
        ActionKind::BombAtNothing
    }
}
