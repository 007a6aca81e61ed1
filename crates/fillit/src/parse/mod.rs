//! Reading a puzzle file.

#[cfg(test)]
mod tests;

use grid_core::{Bitboard, PackedGrid, Piece, Point, Size};
use plain_text::{EncodingError, Line};

use crate::{CELLS, MAX_PIECES};

/// The side of the box that a piece is drawn in.
const BOX: usize = 4;

/// Why a file is not a puzzle.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    line: usize,
    cause: Cause,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("the text is not UTF-8")]
    Encoding,
    #[error("the file has no piece")]
    NoPiece,
    #[error("expected '.' or '#', found {0:?}")]
    Character(char),
    #[error("a row has {BOX} cells, but this one has {0}")]
    RowLength(usize),
    #[error("a piece has {BOX} rows, but this one has {0}")]
    CutShort(usize),
    #[error("a piece has {CELLS} '#', but this one has {0}")]
    CellCount(usize),
    #[error("the '#' of this piece are not all joined by their sides")]
    Disjoint,
    #[error("more than {MAX_PIECES} pieces")]
    TooManyPieces,
    #[error("expected an empty line between pieces")]
    NoSeparator,
    #[error("an empty line is allowed only between two pieces")]
    StrayEmptyLine,
    #[error("the last line does not end in a newline")]
    NoLastNewline,
}

impl Cause {
    fn at(self, line: usize) -> ParseError {
        ParseError { line, cause: self }
    }
}

impl From<EncodingError> for ParseError {
    fn from(error: EncodingError) -> Self {
        Cause::Encoding.at(error.line)
    }
}

pub(crate) fn strict(file: &[u8]) -> Result<Vec<Piece>, ParseError> {
    let text = String::from_utf8_lossy(file);
    let mut reader = Reader::default();
    let mut lines = (1..).zip(text.split_terminator('\n')).peekable();
    while let Some((number, line)) = lines.next() {
        let is_last = lines.peek().is_none();
        let is_separator = number % (BOX + 1) == 0;
        match (is_separator, line.is_empty()) {
            (true, true) if !is_last => {}
            (false, true) if reader.rows > 0 => return Err(reader.cut_short()),
            (_, true) => return Err(Cause::StrayEmptyLine.at(number)),
            (true, false) => return Err(Cause::NoSeparator.at(number)),
            (false, false) => reader.read_row(Line { number, text: line })?,
        }
        if is_last && !text.ends_with('\n') {
            return Err(Cause::NoLastNewline.at(number));
        }
    }
    reader.finish()
}

pub(crate) fn lenient(file: &[u8]) -> Result<Vec<Piece>, ParseError> {
    let mut reader = Reader::default();
    plain_text::lines(&plain_text::decode(file)?).try_for_each(|row| reader.read_row(row))?;
    reader.finish()
}

/// Makes a piece of every four rows.
#[derive(Default)]
struct Reader {
    pieces: Vec<Piece>,
    /// Where the unfinished piece began.
    first_line: usize,
    rows: usize,
    cells: Vec<Point>,
}

impl Reader {
    fn read_row(&mut self, row: Line) -> Result<(), ParseError> {
        check_row(row.text).map_err(|cause| cause.at(row.number))?;
        if self.pieces.len() == MAX_PIECES {
            return Err(Cause::TooManyPieces.at(row.number));
        }
        if self.rows == 0 {
            self.first_line = row.number;
        }
        for (col, _) in row.text.match_indices('#') {
            self.cells.push(Point::new(self.rows as i32, col as i32));
        }
        self.rows += 1;
        if self.rows == BOX {
            let piece = tetrimino(&self.cells).map_err(|cause| cause.at(self.first_line))?;
            self.pieces.push(piece);
            self.cells.clear();
            self.rows = 0;
        }
        Ok(())
    }

    fn cut_short(&self) -> ParseError {
        Cause::CutShort(self.rows).at(self.first_line)
    }

    fn finish(self) -> Result<Vec<Piece>, ParseError> {
        if self.rows > 0 {
            Err(self.cut_short())
        } else if self.pieces.is_empty() {
            Err(Cause::NoPiece.at(1))
        } else {
            Ok(self.pieces)
        }
    }
}

fn check_row(row: &str) -> Result<(), Cause> {
    match row.chars().find(|mark| !matches!(mark, '.' | '#')) {
        Some(stray) => Err(Cause::Character(stray)),
        None if row.len() != BOX => Err(Cause::RowLength(row.len())),
        None => Ok(()),
    }
}

fn tetrimino(cells: &[Point]) -> Result<Piece, Cause> {
    let piece = Piece::new(Size::new(BOX, BOX), cells.iter().copied())
        .filter(|_| cells.len() == CELLS)
        .ok_or(Cause::CellCount(cells.len()))?;
    let drawn: PackedGrid<1> = cells.iter().copied().collect();
    let joined = PackedGrid::EMPTY.with([piece.anchor()]).flood(&drawn);
    (joined == drawn)
        .then(|| piece.trimmed())
        .ok_or(Cause::Disjoint)
}
