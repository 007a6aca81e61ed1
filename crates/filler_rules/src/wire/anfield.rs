//! The lines that 01-edu's referee prints around the turns of a transcript.

use grid_core::{Piece, Size};

use crate::{Protocol, Seat};

const SEED: &str = "seed: ";

/// What follows a turn: the `reply` as it came, and blank lines that give every turn one height.
pub fn answer(seat: Seat, reply: &[u8], board: Size, piece: &Piece) -> Vec<u8> {
    let blank_lines = vec![b'\n'; 1 + padding(board, piece)];
    [answer_start(seat).as_bytes(), reply, &blank_lines].concat()
}

/// The line that ends the turns of every game.
pub fn seed_line(seed: i128) -> String {
    format!("{SEED}{seed}\n")
}

/// A player's final score, beside the `name` that started it.
pub fn score_line(seat: Seat, name: &[u8], score: u64) -> Vec<u8> {
    // Go counts each byte that is not UTF-8 as a character.
    let chunks = name.utf8_chunks();
    let width = chunks.map(|chunk| chunk.valid().chars().count() + chunk.invalid().len());
    let indent = " ".repeat(40_usize.saturating_sub(width.sum()));
    let start = format!("Player{} ({indent}", seat.index() + 1);
    [start.as_bytes(), name, format!("): {score}\n").as_bytes()].concat()
}

/// The last line of a game that both players finished.
pub const fn verdict_line(winner: Option<Seat>) -> &'static str {
    match winner {
        Some(Seat::One) => "Player1 won!\n",
        Some(Seat::Two) => "Player2 won!\n",
        None => "Player1 and Player2 have the same score, it's a draw!\n",
    }
}

pub(super) fn answer_start(seat: Seat) -> String {
    format!("-> Answer ({}): ", Protocol::Anfield.letter(seat))
}

pub(super) fn padding(board: Size, piece: &Piece) -> usize {
    (board.rows / 5 + 1).saturating_sub(piece.size().rows)
}

pub(super) fn parse_seed(line: &[u8]) -> Option<i64> {
    str::from_utf8(line).ok()?.strip_prefix(SEED)?.parse().ok()
}
