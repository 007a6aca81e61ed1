//! A Filler bot to start from. To debug it, print with `eprintln!`.
//!
//!     rustc -O --edition 2021 bot.rs

mod protocol;

use std::collections::BTreeSet;

use protocol::{Cell, Turn};

/// Whether the piece covers one cell of ours, and otherwise only free cells.
fn is_legal(turn: &Turn, corner: Cell) -> bool {
    let mut mine = 0;
    for (row, col) in &turn.piece {
        let cell = (corner.0 + row, corner.1 + col);
        if turn.mine.contains(&cell) {
            mine += 1;
        } else if !turn.free.contains(&cell) {
            return false;
        }
    }
    mine == 1
}

/// The places for the corner of the piece's box. They may be negative.
fn legal_moves(turn: &Turn) -> BTreeSet<Cell> {
    let mut corners = BTreeSet::new();
    for (row, col) in &turn.mine {
        for (piece_row, piece_col) in &turn.piece {
            corners.insert((row - piece_row, col - piece_col));
        }
    }
    corners.retain(|&corner| is_legal(turn, corner));
    corners
}

/// Picks a move. This is the part to improve.
fn choose(turn: &Turn) -> Option<Cell> {
    legal_moves(turn).first().copied()
}

fn main() {
    protocol::play(choose);
}
