//! Says in plain words what was wrong with a turn.

use grid_core::{Bitboard, Grid, Point};

use super::choice::Choice;

/// A smaller cost, in cells, is not worth a word.
const LEAST_COST: f32 = 1.0;

/// What a move lost at this `cost`, if that is worth saying.
pub(super) fn for_move(choice: &Choice, cost: f32) -> Option<String> {
    let Choice {
        position,
        played,
        best,
        is_fight,
    } = choice;
    if cost < LEAST_COST {
        return None;
    }
    if !is_fight {
        let (waste, place) = (cells(cost), place(&played.cells)?);
        return Some(format!(
            "packed loosely {place}, which wastes about {waste}"
        ));
    }
    // A move that only parries a threat gains no ground yet, and then its own place is the one.
    let lost = best.ground(*position) - played.ground(*position);
    let place = place(&lost).or_else(|| place(&best.cells))?;
    // A cell that changes hands moves the lead by two.
    Some(format!("gave up {} {place}", cells(cost / 2.0)))
}

/// For a piece that fits nowhere, when `share` of all pieces would.
pub(super) fn for_no_move(share: f32, bad_luck: bool) -> String {
    if bad_luck {
        let percent = (share * 100.0).floor().min(99.0);
        format!("the piece fitted nowhere, though {percent}% of pieces would have")
    } else {
        "ran out of room".to_owned()
    }
}

fn cells(count: f32) -> String {
    match count.round() as u32 {
        0 | 1 => "1 cell".to_owned(),
        count => format!("{count} cells"),
    }
}

/// The ninth of the board that holds most of `cells`.
fn place(cells: &Grid) -> Option<&'static str> {
    const NAMES: [&str; 9] = [
        "at the top left",
        "at the top",
        "at the top right",
        "on the left",
        "in the middle",
        "on the right",
        "at the bottom left",
        "at the bottom",
        "at the bottom right",
    ];
    let (size, mut counts) = (cells.size(), [0; NAMES.len()]);
    for Point { row, col } in cells.points() {
        counts[row as usize * 3 / size.rows * 3 + col as usize * 3 / size.cols] += 1;
    }
    let (count, name) = counts.into_iter().zip(NAMES).max()?;
    (count > 0).then_some(name)
}
