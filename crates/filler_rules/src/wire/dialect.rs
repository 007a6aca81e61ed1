//! What differs between the two families of referees.

use std::borrow::Cow;

use grid_core::{Point, Size};

use crate::{Board, MAX_SIZE};

/// 01-edu's boards may be this long, if they are narrow enough.
const LONGEST_ANFIELD_SIDE: usize = 10_000;

/// A family of referees, named after the word that heads its boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// École 42's, and ours: rows come first, and the players are `O` and `X`.
    Plateau,
    /// 01-edu's: columns come first, and the players are `@` and `$`.
    Anfield,
}

impl Dialect {
    pub(crate) const ALL: [Self; 2] = [Self::Plateau, Self::Anfield];

    /// The line that puts the corner of the piece's box at `corner`. Send it in one write.
    pub fn reply(self, Point { row, col }: Point) -> String {
        match self {
            Self::Plateau => format!("{row} {col}\n"),
            Self::Anfield => format!("{col} {row}\n"),
        }
    }

    /// The name of the program that referees it.
    pub const fn referee(self) -> &'static str {
        match self {
            Self::Plateau => "filler_vm",
            Self::Anfield => "game_engine",
        }
    }

    /// The name of the school that plays it.
    pub const fn school(self) -> &'static str {
        match self {
            Self::Plateau => "École 42",
            Self::Anfield => "01-edu",
        }
    }

    /// Whether a board of this size is within the limits.
    pub fn allows(self, size: Size) -> bool {
        match self {
            Self::Plateau => MAX_SIZE.holds(size),
            Self::Anfield => {
                size.rows.max(size.cols) <= LONGEST_ANFIELD_SIDE && size.area() <= MAX_SIZE.area()
            }
        }
    }

    /// The mark of a piece's cells.
    pub(super) fn star(self) -> u8 {
        match self {
            Self::Plateau => b'*',
            Self::Anfield => b'O',
        }
    }

    /// The line that announces a board or a piece.
    pub(super) fn announce(self, word: &str, size: Size) -> String {
        let Size {
            rows: first,
            cols: second,
        } = self.size(size.rows, size.cols);
        format!("{word} {first} {second}:\n")
    }

    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Plateau => "Plateau",
            Self::Anfield => "Anfield",
        }
    }

    /// The size meant by the two numbers of a heading.
    pub(super) fn size(self, first: usize, second: usize) -> Size {
        match self {
            Self::Plateau => Size::new(first, second),
            Self::Anfield => Size::new(second, first),
        }
    }

    /// For each seat, the marks of its older cells and of its last piece.
    pub(crate) const fn marks(self) -> [[u8; 2]; 2] {
        match self {
            Self::Plateau => [*b"Oo", *b"Xx"],
            Self::Anfield => [*b"@a", *b"$s"],
        }
    }
}

/// Sets one row of `board` from its text, and returns the number of cells in the text.
pub(crate) fn read_row(board: &mut Board, row: usize, text: &[u8], dialect: Dialect) -> usize {
    let cells = one_byte_each(text);
    board.free.set_row(row, words_marking(&cells, *b".."));
    for (held, marks) in board.held.iter_mut().zip(dialect.marks()) {
        held.set_row(row, words_marking(&cells, marks));
    }
    cells.len()
}

/// An obstacle may be any character, so one cell may take several bytes of UTF-8.
fn one_byte_each(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return text.into();
    }
    text.iter()
        .copied()
        .filter(|&byte| starts_character(byte))
        .collect()
}

pub(super) fn starts_character(byte: u8) -> bool {
    byte & 0b1100_0000 != 0b1000_0000
}

/// A bit for each cell, set if it is one of `marks`.
fn words_marking(cells: &[u8], marks: [u8; 2]) -> impl Iterator<Item = u64> {
    /// Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    cells.chunks(64).map(move |chunk| {
        // Comparing a whole block first lets the compiler use vector instructions.
        let mut block = [0; 64];
        block[..chunk.len()].copy_from_slice(chunk);
        let hits = block.map(|cell| u8::from((cell == marks[0]) | (cell == marks[1])));
        let eights = hits.as_chunks().0.iter().rev();
        eights.fold(0, |word, &eight| {
            word << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
        })
    })
}
