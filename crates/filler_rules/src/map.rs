//! Map files.

use grid_core::Size;
use plain_text::Line;

use crate::wire::{Dialect, read_row};
use crate::{Board, Dealer};

/// The largest board.
pub const MAX_SIZE: Size = Size::new(1000, 1000);
/// The longest map file: room for the largest board in any encoding.
pub const MAX_MAP_BYTES: usize = 5 * MAX_SIZE.area();

/// Why a file is not a map.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    /// It is not text.
    #[error(transparent)]
    Encoding(#[from] plain_text::EncodingError),
    /// Its rows differ in length.
    #[error("line {line}: the row has {found} cells, but the first row has {expected}")]
    Ragged {
        /// The row's line, counted from 1.
        line: usize,
        /// The row's length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// It goes past [`MAX_SIZE`] on the given line.
    #[error("line {0}: the map is larger than the limit of {rows} rows by {cols} columns", rows = MAX_SIZE.rows, cols = MAX_SIZE.cols)]
    TooLarge(usize),
    /// No piece can be dealt for a board of this size.
    #[error("the map is {} by {}, and needs at least 4 rows or 4 columns", .0.rows, .0.cols)]
    TooSmall(Size),
}

/// A starting position as it was written, with each obstacle's own character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    size: Size,
    rows: Vec<String>,
}

impl Map {
    /// Reads a map file, however an editor has saved it.
    pub fn parse(file: &[u8]) -> Result<Self, MapError> {
        let text = plain_text::decode(file)?;
        let lines: Vec<Line> = plain_text::lines(&text).take(MAX_SIZE.rows + 1).collect();
        match Self::from_lines(&lines) {
            // Blanks can be obstacles too, and then a row may end in some.
            Err(ragged @ MapError::Ragged { .. }) => {
                Self::from_lines(&untrimmed(&text)).or(Err(ragged))
            }
            map => map,
        }
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows, from the top, with the players' cells in upper case.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(String::as_str)
    }

    /// The position before the first move.
    pub fn board(&self) -> Board {
        let mut board = Board::blocked(self.size);
        for (index, row) in self.rows().enumerate() {
            read_row(&mut board, index, row.as_bytes(), Dialect::Plateau);
        }
        board
    }

    fn from_lines(lines: &[Line]) -> Result<Self, MapError> {
        let first = lines.first().ok_or(MapError::TooSmall(Size::default()))?;
        let size = Size::new(lines.len(), first.text.chars().count());
        for (index, row) in lines.iter().enumerate() {
            let line = first.number + index;
            let found = if row.number == line {
                row.text.chars().count()
            } else {
                0
            };
            if !MAX_SIZE.holds(Size::new(index + 1, found)) {
                return Err(MapError::TooLarge(line));
            }
            if found != size.cols {
                return Err(MapError::Ragged {
                    line,
                    found,
                    expected: size.cols,
                });
            }
        }
        Dealer::new(size).ok_or(MapError::TooSmall(size))?;
        let rows = lines
            .iter()
            .map(|row| row.text.replace('o', "O").replace('x', "X"));
        Ok(Self {
            size,
            rows: rows.collect(),
        })
    }
}

fn untrimmed(text: &str) -> Vec<Line<'_>> {
    let lines = (1..)
        .zip(text.lines())
        .map(|(number, text)| Line { number, text });
    lines
        .filter(|line| !line.text.is_empty())
        .take(MAX_SIZE.rows + 1)
        .collect()
}
