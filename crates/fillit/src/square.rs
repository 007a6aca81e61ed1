//! The answer.

use std::fmt;

use grid_core::{Piece, Point};

/// A packed square. It prints as rows of letters, with `.` for a free cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Square {
    rows: Vec<Vec<char>>,
}

impl Square {
    /// Draws each piece at its anchor.
    pub(crate) fn new(side: usize, pieces: &[Piece], anchors: &[Point]) -> Self {
        let mut rows = vec![vec!['.'; side]; side];
        for ((piece, &anchor), letter) in pieces.iter().zip(anchors).zip('A'..='Z') {
            for cell in piece.placed_at(anchor) {
                rows[cell.row as usize][cell.col as usize] = letter;
            }
        }
        Self { rows }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows
            .iter()
            .try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}
