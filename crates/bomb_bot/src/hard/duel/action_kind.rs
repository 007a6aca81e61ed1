//! Sorts the rival's commands into a few kinds, so that what it did in one place tells of another.

use std::array;

use bomb_rules::Command;
use grid_core::{Bitboard, Direction, Point};

use super::stages::{BOT, Position, RIVAL, Stage, StageId, Stages};
use crate::forecast::TICKS;
use crate::hard::COMMANDS;
use crate::hard::window::Window;

/// What a command amounts to, seen from the rival's side. It is *under threat* on a cell that some
/// bomb's flame will reach, and *in shelter* on any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ActionKind {
    /// Leaves it no way out of the flames.
    Fatal,
    /// Leaves it a way out only through the bot's cell.
    Gamble,
    BombUnderThreat,
    BombAtPlayer,
    /// Bombs the stone that is next on its shortest way to another player.
    BombInItsWay,
    BombAtStone,
    BombAtNothing,
    /// Under threat: steps out of it.
    Shelter,
    /// The same, where another such step has more room.
    TightShelter,
    /// Under threat: steps next to a shelter.
    NearShelter,
    /// The same, where another such step has more room.
    TightNearShelter,
    /// Under threat: any other step.
    Stray,
    /// The same, where another such step has more room.
    TightStray,
    /// Under threat: waits.
    Linger,
    /// In shelter: steps under threat.
    Dare,
    /// In shelter: waits.
    Stand,
    /// In shelter: steps along its shortest way to another player.
    Approach,
    /// In shelter: any other step.
    Retreat,
}

pub(super) const KINDS: usize = ActionKind::Retreat as usize + 1;

impl ActionKind {
    /// How likely an enemy who has not been watched yet is to pick this kind, beside the others.
    pub const fn prior(self) -> f32 {
        match self {
            Self::Fatal => 0.02,
            Self::BombAtNothing => 0.2,
            Self::Gamble | Self::Dare | Self::BombUnderThreat => 0.3,
            Self::Linger | Self::TightStray => 0.4,
            Self::Retreat => 0.6,
            Self::Stand | Self::Stray | Self::TightNearShelter | Self::BombAtStone => 1.0,
            Self::NearShelter => 2.0,
            Self::Approach | Self::TightShelter => 3.0,
            Self::BombAtPlayer | Self::BombInItsWay => 4.0,
            Self::Shelter => 6.0,
        }
    }
}

/// The kind of each command that is possible.
pub(super) type Choice = [Option<ActionKind>; COMMANDS];

pub(super) fn choice(stages: &mut Stages, position: Position) -> Choice {
    use ActionKind::{NearShelter, Shelter, Stray, TightNearShelter, TightShelter, TightStray};
    let mut choice = Command::ALL.map(|command| kind_of(stages, position, command));
    for (kind, tight) in [
        (Shelter, TightShelter),
        (NearShelter, TightNearShelter),
        (Stray, TightStray),
    ] {
        if choice.iter().filter(|&&other| other == Some(kind)).count() < 2 {
            continue;
        }
        let rooms: [_; COMMANDS] = array::from_fn(|index| {
            (choice[index] == Some(kind)).then(|| room_after(stages, position, Command::ALL[index]))
        });
        let most = rooms.into_iter().max().flatten();
        for (slot, room) in choice.iter_mut().zip(rooms) {
            if room.is_some() && room < most {
                *slot = Some(tight);
            }
        }
    }
    choice
}

fn kind_of(stages: &mut Stages, position: Position, command: Command) -> Option<ActionKind> {
    let [bot, from] = position.cells;
    let stage = stages.after(position.stage, RIVAL, command, from)?;
    let to = command.destination(from);
    if !stages[stage].safe.contains(to) {
        return Some(ActionKind::Fatal);
    }
    if stages[stage].threatened.contains(to) && !stages.safe_around(stage, bot).contains(to) {
        return Some(ActionKind::Gamble);
    }
    let before = &stages[position.stage];
    Some(
        match (
            command,
            [from, to].map(|cell| before.threatened.contains(cell)),
        ) {
            (Command::Bomb, [true, _]) => ActionKind::BombUnderThreat,
            (Command::Bomb, [false, _]) => kind_of_bomb(stages, position),
            (Command::Wait, [true, _]) => ActionKind::Linger,
            (Command::Wait, [false, _]) => ActionKind::Stand,
            (_, [true, false]) => ActionKind::Shelter,
            (_, [true, true]) if is_near_shelter(before, to, bot) => ActionKind::NearShelter,
            (_, [true, true]) => ActionKind::Stray,
            (_, [false, true]) => ActionKind::Dare,
            _ => match is_on_its_way(stages, position, to) {
                true => ActionKind::Approach,
                false => ActionKind::Retreat,
            },
        },
    )
}

fn is_on_its_way(stages: &mut Stages, Position { cells, .. }: Position, next: Point) -> bool {
    let [now, then] = [cells[RIVAL], next].map(|cell| stages.ticks_to_others(cell, cells[BOT]));
    then < now
}

fn is_near_shelter(stage: &Stage, cell: Point, bot: Point) -> bool {
    let shelters = stage.walkable - stage.threatened;
    let mut neighbours = Direction::ALL.into_iter().map(|direction| cell + direction);
    neighbours.any(|next| next != bot && shelters.contains(next))
}

fn kind_of_bomb(stages: &mut Stages, position: Position) -> ActionKind {
    let [bot, centre] = position.cells;
    let field = &stages[position.stage].field;
    let (blast, stones) = (field.blast(centre), *field.stones());
    let mut neighbours = Direction::ALL
        .into_iter()
        .map(|direction| centre + direction);
    if blast.contains(bot) || blast.intersects(&stages.bystanders) {
        ActionKind::BombAtPlayer
    } else if !blast.intersects(&stones) {
        ActionKind::BombAtNothing
    } else if neighbours.any(|next| stones.contains(next) && is_on_its_way(stages, position, next))
    {
        ActionKind::BombInItsWay
    } else {
        ActionKind::BombAtStone
    }
}

/// The number of cells on which the rival can be, after `command`, when every bomb has gone off.
fn room_after(stages: &Stages, Position { stage, cells }: Position, command: Command) -> usize {
    let bot = Window::EMPTY.with([cells[BOT]]);
    let mut reach = Window::EMPTY.with([command.destination(cells[RIVAL])]);
    let mut stage: StageId = stage;
    for _ in 1..TICKS {
        stage = stages[stage].next;
        reach |= reach.neighbours() & stages[stage].walkable;
        reach -= bot | stages[stage].flames;
    }
    reach.count()
}
