//! Map files.

use std::fmt;

use grid_core::{Bitboard, Size};
use plain_text::Line;

use crate::wire::{Dialect, read_row};
use crate::{Board, Dealer, Protocol, Seat};

/// École 42's largest board. 01-edu's may have as many cells, in a longer shape.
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
    /// It has no rows.
    #[error("the map is empty")]
    Empty,
    /// It goes past 01-edu's limits on the given line.
    #[error("line {0}: the map is larger than the limit of a million cells, or 10,000 on a side")]
    TooLargeForAnfield(usize),
    /// It has an obstacle, which 01-edu does not allow, on the given line.
    #[error(
        "line {0}: {1:?} is not a cell: 01-edu's maps have only `.`, `@` or `a`, and `$` or `s`"
    )]
    Obstacle(usize, char),
    /// It was to be 01-edu's, and is École 42's.
    #[error(
        "this is a map for École 42's Filler, with `O` and `X` for `@` and `$`: filler_vm plays it"
    )]
    OtherSchool,
    /// It is what a referee printed.
    #[error("this is the transcript of a game of {}'s Filler, not a map: replay shows it", .0.school())]
    Transcript(Dialect),
}

/// A player that has no cell on a map, and so can never move. `Display` says it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoStart {
    /// The first such player.
    pub seat: Seat,
    /// Whether the map was read as École 42's, and has 01-edu's starts.
    pub is_other_school: bool,
    letter: char,
}

impl fmt::Display for NoStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the map has no start for {}, who can never move",
            self.letter
        )?;
        if self.is_other_school {
            f.write_str("; with its `@` and `$` it is a map for 01-edu's Filler (anfield): game_engine plays it")?;
        }
        Ok(())
    }
}

/// A starting position as it was written, with each obstacle's own character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    dialect: Dialect,
    size: Size,
    rows: Vec<String>,
}

impl Map {
    /// Reads a map file of either school, however an editor has saved it.
    pub fn read(protocol: Protocol, file: &[u8]) -> Result<Self, MapError> {
        let map = match protocol.dialect() {
            Dialect::Plateau => Self::parse_plateau(file),
            Dialect::Anfield => Self::parse_anfield(file),
        };
        map.map_err(|error| transcript_dialect(file).map_or(error, MapError::Transcript))
    }

    fn parse_plateau(file: &[u8]) -> Result<Self, MapError> {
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

    /// The school that it was read for.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The first of `seats` that has no cell to start from.
    pub fn missing_start(&self, seats: &[Seat]) -> Option<NoStart> {
        let board = self.board();
        let seat = *seats.iter().find(|&&seat| board.cells(seat).is_empty())?;
        let has_anfield_start = self.rows().any(|row| row.contains(['@', '$']));
        Some(NoStart {
            seat,
            is_other_school: self.dialect == Dialect::Plateau && has_anfield_start,
            letter: Protocol::from(self.dialect).letter(seat),
        })
    }

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows, from the top, with École 42's starts in upper case.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(String::as_str)
    }

    /// The position before the first move.
    pub fn board(&self) -> Board {
        let mut board = Board::blocked(self.size);
        for (index, row) in self.rows().enumerate() {
            read_row(&mut board, index, row.as_bytes(), self.dialect);
        }
        board
    }

    fn parse_anfield(file: &[u8]) -> Result<Self, MapError> {
        let text = plain_text::decode(file)?;
        let (mut rows, mut size) = (Vec::new(), Size::default());
        for Line {
            number: line,
            text: row,
        } in plain_text::lines(&text)
        {
            if let Some(cell) = row.chars().find(|&cell| !".@a$s".contains(cell)) {
                let has_starts = text.contains(['O', 'X', 'o', 'x']) && !text.contains(['@', '$']);
                let is_plateau =
                    has_starts && text.contains('.') && Self::parse_plateau(file).is_ok();
                return Err(if is_plateau {
                    MapError::OtherSchool
                } else {
                    MapError::Obstacle(line, cell)
                });
            }
            let (found, expected) = (row.len(), size.cols);
            if size.rows > 0 && found != expected {
                return Err(MapError::Ragged {
                    line,
                    found,
                    expected,
                });
            }
            size = Size::new(size.rows + 1, found);
            if !Dialect::Anfield.allows(size) {
                return Err(MapError::TooLargeForAnfield(line));
            }
            rows.push(row.to_owned());
        }
        let dialect = Dialect::Anfield;
        (size.rows > 0)
            .then_some(Self {
                dialect,
                size,
                rows,
            })
            .ok_or(MapError::Empty)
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
        Dealer::new(Protocol::PLATEAU, size).ok_or(MapError::TooSmall(size))?;
        let rows = lines
            .iter()
            .map(|row| row.text.replace('o', "O").replace('x', "X"));
        Ok(Self {
            dialect: Dialect::Plateau,
            size,
            rows: rows.collect(),
        })
    }
}

/// The dialect of the first board's heading in `file`, if it has one near its top.
fn transcript_dialect(file: &[u8]) -> Option<Dialect> {
    let text = plain_text::decode(file).ok()?;
    plain_text::lines(&text).take(20).find_map(|line| {
        let (word, _) = line.text.strip_suffix(':')?.split_once(' ')?;
        (Dialect::ALL.into_iter()).find(|dialect| dialect.heading() == word)
    })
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
