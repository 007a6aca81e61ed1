//! Sorts a move that lost something under the habit that it shows.

use formats::analysis::Habit;
use grid_core::{Bitboard, Direction, Grid, Point, Step};

use super::choice::{Choice, Placement};
use crate::position::Position;

/// The habit behind a move that was worse than the best one, if it fits any.
pub(super) fn of(choice: &Choice) -> Option<Habit> {
    if !choice.is_fight {
        Some(Habit::WastedRoom)
    } else if !have_met(choice.position) {
        lags(choice).then_some(Habit::LateForMiddle)
    } else if leaves_gap(choice) {
        Some(Habit::OpenWall)
    } else {
        stays_home(choice).then_some(Habit::SafeGround)
    }
}

/// Whether at most one cell lies between the players.
fn have_met(position: Position) -> bool {
    position
        .grown(position.mine)
        .intersects(&position.grown(position.theirs))
}

/// Whether the best move gets at least two steps nearer to the middle of the board.
fn lags(choice: &Choice) -> bool {
    let size = choice.position.size();
    let middle = Point::new(size.rows as i32 / 2, size.cols as i32 / 2);
    let steps = |cells: &Grid| cells.points().map(|cell| cell.steps_to(middle)).min();
    steps(&choice.best.cells).map(|steps| steps + 2) <= steps(&choice.played.cells)
}

/// Whether the best move closes a gap: it joins my wall to an edge or an obstacle, or else it shuts
/// the enemy out of many more cells than it takes.
fn leaves_gap(choice: &Choice) -> bool {
    let Choice {
        position,
        played,
        best,
        ..
    } = choice;
    let floor = position.free | position.mine | position.theirs;
    let is_by_edge =
        |cell| (Direction::ALL.iter()).any(|&way| !floor.contains(position.cell(cell + way)));
    let exposed = |placement: &Placement| {
        let after = placement.after(*position);
        after.flood(after.theirs, Step::Sides, after.free).count()
    };
    best.cells.points().any(is_by_edge) || exposed(best) + 2 * best.cells.count() < exposed(played)
}

/// Whether the move lies in ground that was mine already, and wins no more.
fn stays_home(choice: &Choice) -> bool {
    let Choice {
        position, played, ..
    } = choice;
    (played.ground(*position) - position.mine - position.ground()).is_empty()
}
