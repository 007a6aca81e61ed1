//! Packs tetriminos, never rotated, into the smallest square.
//!
//! ```
//! let file = b"###.\n#...\n....\n....\n\n...#\n.###\n....\n....\n";
//! let puzzle = fillit::Puzzle::parse(file)?;
//! assert_eq!(puzzle.solve(None).to_string(), "AAA\nA.B\nBBB\n");
//! # Ok::<(), fillit::ParseError>(())
//! ```

mod flags;
mod parse;
mod solve;
mod square;
#[cfg(test)]
mod testing;

use std::num::NonZero;

use grid_core::Piece;

pub use flags::{Id, SYNTAX};
pub use parse::ParseError;
pub use square::Square;

/// The cells of a tetrimino.
const CELLS: usize = 4;
/// There is one letter for each piece.
const MAX_PIECES: usize = 26;

/// From 1 to 26 tetriminos, in file order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Trimmed, so that equal shapes compare equal.
    pieces: Vec<Piece>,
}

impl Puzzle {
    /// Reads a file that follows the format to the byte.
    pub fn parse(file: &[u8]) -> Result<Self, ParseError> {
        parse::strict(file).map(|pieces| Self { pieces })
    }

    /// Reads a file whatever its line ends, byte-order mark, trailing blanks and empty lines.
    pub fn parse_lenient(file: &[u8]) -> Result<Self, ParseError> {
        parse::lenient(file).map(|pieces| Self { pieces })
    }

    /// Of the packings of the smallest square, the one where the first piece lies top-most, then
    /// left-most; given that, the second likewise; and so on.
    ///
    /// A hard puzzle takes up to so many `threads`, by default one for each core that the process
    /// may use. That never changes the answer.
    pub fn solve(&self, threads: Option<NonZero<usize>>) -> Square {
        solve::smallest_square(&self.pieces, &solve::Pool::new(threads))
    }
}
