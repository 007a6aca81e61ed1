//! How much room each duellist has.

use grid_core::Bitboard;

use super::stages::{Position, Stages};
use crate::hard::view::Window;
use crate::hard::weights;

/// For each duellist: 1 if it has only its own cell, and less the more cells it can reach before
/// the other. Ties go to the rival.
pub(super) fn cramp(stages: &Stages, position: Position) -> [f32; 2] {
    let floor = *stages[position.stage].field.floor();
    let [mut own, mut theirs] = position.cells.map(|cell| Window::EMPTY.with([cell]));
    for _ in 0..weights::ROOM_STEPS {
        theirs |= (theirs.neighbours() & floor) - own;
        own |= (own.neighbours() & floor) - theirs;
    }
    [own, theirs].map(|cells| 4.0 / (cells.count() as f32 + 3.0))
}
