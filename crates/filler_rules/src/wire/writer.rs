//! Writes what a referee sends.

use grid_core::{Piece, Point, Size};

use super::dialect::starts_character;
use super::{Dialect, GREETING, Layout, PIECE};
use crate::board::{stars, wrapped};
use crate::{Map, Protocol, Seat};

/// As wide as a row's number and the blank after it.
const RULER_INDENT: &str = "    ";

/// The first line that a player gets.
pub fn greeting(seat: Seat, command: &[u8]) -> Vec<u8> {
    let start = format!("{GREETING}{} : [", seat.index() + 1);
    [start.as_bytes(), command, b"]\n"].concat()
}

/// Appends a piece's heading and rows to `out`, as École 42 writes them.
pub fn write_piece(out: &mut Vec<u8>, piece: &Piece) {
    write_piece_in(Dialect::Plateau, out, piece);
}

fn write_piece_in(dialect: Dialect, out: &mut Vec<u8>, piece: &Piece) {
    let Size { rows, cols } = piece.size();
    out.extend_from_slice(dialect.announce(PIECE, piece.size()).as_bytes());
    let start = out.len();
    for _ in 0..rows {
        out.resize(out.len() + cols, b'.');
        out.push(b'\n');
    }
    for star in piece.cells() {
        out[start + star.row as usize * (cols + 1) + star.col as usize] = dialect.star();
    }
}

/// A board's text, changed in place so that a move costs only its own cells.
///
/// ```
/// use filler_rules::{Map, Protocol, Seat, wire::BoardText};
/// use grid_core::{Piece, Point};
///
/// let mut text = BoardText::new(&Map::read(Protocol::PLATEAU, b"O..X")?);
/// let piece = Piece::from_picture("**");
/// text.place(Seat::One, &piece, Point::new(0, 0));
/// assert_eq!(text.board(), b"Plateau 1 4:\n    0123\n000 oo.X\n");
/// text.settle();
/// assert_eq!(text.turn(&piece), b"Plateau 1 4:\n    0123\n000 OO.X\nPiece 1 2:\n**\n");
/// # Ok::<(), filler_rules::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardText {
    dialect: Dialect,
    size: Size,
    /// The board, then the piece of the last turn.
    text: Vec<u8>,
    ruler_start: usize,
    board_end: usize,
    /// Where each row's cells start, and whether they take one byte each.
    rows: Vec<(usize, bool)>,
    /// For each seat, where its last piece is.
    lower_case: [Vec<usize>; 2],
}

impl BoardText {
    /// The text of the position before the first move, in the map's dialect.
    pub fn new(map: &Map) -> Self {
        let (dialect, size) = (map.dialect(), map.size());
        let mut text = dialect.announce(dialect.heading(), size);
        let ruler_start = text.len();
        text.push_str(RULER_INDENT);
        text.extend(('0'..='9').cycle().take(size.cols));
        text.push('\n');
        let mut rows = Vec::with_capacity(size.rows);
        for (number, row) in map.rows().enumerate() {
            text.push_str(&format!("{:03} ", number % 1000));
            rows.push((text.len(), row.is_ascii()));
            text.push_str(row);
            text.push('\n');
        }
        let lower_case = dialect.marks().map(|[_, mark]| {
            let found = memchr::memchr_iter(mark, text.as_bytes());
            found.filter(|&offset| offset > ruler_start).collect()
        });
        Self {
            dialect,
            size,
            ruler_start,
            board_end: text.len(),
            text: text.into_bytes(),
            rows,
            lower_case,
        }
    }

    /// The heading, the ruler and the rows.
    pub fn board(&self) -> &[u8] {
        &self.text[..self.board_end]
    }

    /// The [board](Self::board) in two parts, which leave out the ruler's indent.
    pub fn board_unindented(&self) -> [&[u8]; 2] {
        let (heading, rest) = self.board().split_at(self.ruler_start);
        [heading, &rest[RULER_INDENT.len()..]]
    }

    /// The board and then `piece`, ready for a single write.
    pub fn turn(&mut self, piece: &Piece) -> &[u8] {
        self.text.truncate(self.board_end);
        write_piece_in(self.dialect, &mut self.text, piece);
        &self.text
    }

    /// Draws a move that the [`Board`](crate::Board) has accepted, in lower case but for stars that
    /// wrapped. At École 42 only the last move is so marked, and at 01-edu each player's last.
    pub fn place(&mut self, seat: Seat, piece: &Piece, corner: Point) {
        match self.dialect {
            Dialect::Plateau => self.settle(),
            Dialect::Anfield => self.settle_seat(seat),
        }
        let [upper, lower] = self.dialect.marks()[seat.index()];
        for star in stars(piece, corner) {
            let cell = wrapped(star, self.size);
            let offset = self.offset_of(cell);
            self.text[offset] = upper;
            if cell == star {
                self.text[offset] = lower;
                self.lower_case[seat.index()].push(offset);
            }
        }
    }

    /// Takes note of an illegal move, which at 01-edu turns that player's last piece to upper case.
    pub fn refuse(&mut self, seat: Seat) {
        if self.dialect == Dialect::Anfield {
            self.settle_seat(seat);
        }
    }

    /// Turns every cell to upper case.
    pub fn settle(&mut self) {
        Seat::ALL
            .into_iter()
            .for_each(|seat| self.settle_seat(seat));
    }

    /// Does so if `protocol` hides the last move from the players, as École 42's referee does.
    pub fn settle_for_players(&mut self, protocol: Protocol) {
        if let Protocol::Plateau {
            layout: Layout::Original,
            ..
        } = protocol
        {
            self.settle();
        }
    }

    fn settle_seat(&mut self, seat: Seat) {
        let [upper, _] = self.dialect.marks()[seat.index()];
        for offset in self.lower_case[seat.index()].drain(..) {
            self.text[offset] = upper;
        }
    }

    fn offset_of(&self, cell: Point) -> usize {
        assert!(self.size.contains(cell), "{cell:?} is off the board");
        let (start, is_ascii) = self.rows[cell.row as usize];
        if is_ascii {
            return start + cell.col as usize;
        }
        let mut starts = (start..).filter(|&offset| starts_character(self.text[offset]));
        starts
            .nth(cell.col as usize)
            .expect("the row has every column")
    }
}
