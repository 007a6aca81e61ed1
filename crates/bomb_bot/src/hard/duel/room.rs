//! How much room each duellist has.

use grid_core::Bitboard;

use super::stages::{Position, Stages};
use crate::hard::weights;
use crate::hard::window::Window;

/// For each duellist: 1 if it has only its own cell, and less the more cells it can reach before
/// anyone else. The bot loses every tie.
pub(super) fn confinement(stages: &Stages, position: Position) -> [f32; 2] {
    let floor = *stages[position.stage].field.floor();
    let [mut own, mut theirs] = position.cells.map(|cell| Window::EMPTY.with([cell]));
    let mut others = stages.bystanders;
    for _ in 0..weights::ROOM_STEPS {
        theirs |= (theirs.neighbours() & floor) - own - others;
        others |= (others.neighbours() & floor) - own - theirs;
        own |= (own.neighbours() & floor) - theirs - others;
    }
    [own, theirs].map(|cells| 4.0 / (cells.count() as f32 + 3.0))
}

/// Whether the enemies together, the bystanders included, can contest every way out of the flames.
pub(super) fn can_be_cut_off(stages: &Stages, position: Position) -> bool {
    let [mut own, rival] = position.cells.map(|cell| Window::EMPTY.with([cell]));
    let mut theirs = rival | stages.bystanders.grown();
    let mut stage = &stages[position.stage];
    if !own.intersects(&stage.threatened) || stages.bystanders.is_empty() {
        return false;
    }
    while !stage.threatened.is_empty() {
        theirs |= (theirs.neighbours() & stage.walkable) - own;
        own = (own | ((own.neighbours() & stage.walkable) - theirs)) & stage.safe;
        stage = &stages[stage.next];
    }
    own.is_empty()
}
