//! Reads what a referee writes.

use std::io::{self, BufRead};

use grid_core::{Piece, Point, Size};

use super::lines::{Lines, MAX_LINE_BYTES};
use super::{Dialect, GREETING, PIECE, read_row};
use crate::{Board, MAX_SIZE, Seat};

/// All that a player needs to choose a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The player's own seat.
    pub seat: Seat,
    /// The position.
    pub board: Board,
    /// The piece to place.
    pub piece: Piece,
    /// The dialect to [reply](Dialect::reply) in.
    pub dialect: Dialect,
}

/// One part of a referee's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// The line that gives a player its seat, and the command that started it.
    Greeting(Seat, Vec<u8>),
    /// A position. Its text is in [`Reader::last_rows`].
    Board(Board),
    /// A piece.
    Piece(Piece),
    /// Any other line that is not blank, such as the remarks in a transcript.
    Other(Vec<u8>),
}

/// A referee's output that cannot be understood.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ReadError {
    /// Where, counted from 1.
    pub line: usize,
    /// What is wrong.
    pub problem: Problem,
}

/// What is wrong with a line.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The system could not read it.
    #[error(transparent)]
    Io(io::Error),
    /// The input ends inside a message.
    #[error("the input is cut short")]
    CutShort,
    /// It has no end in sight.
    #[error("longer than the limit of {MAX_LINE_BYTES} bytes")]
    LongLine,
    /// It announces an empty board or piece, or one past [`MAX_SIZE`].
    #[error("a size must be from 1 by 1 to {} by {}", MAX_SIZE.rows, MAX_SIZE.cols)]
    BadSize,
    /// It is a row of the first length, where the heading promised the second.
    #[error("the row has {0} cells, but its heading says {1}")]
    RowLength(usize, usize),
    /// It is not the thing described.
    #[error("expected {0}")]
    Expected(&'static str),
}

/// Reads either dialect, either ruler, lower-case cells and CRLF, in bounded memory.
///
/// ```
/// use filler_rules::wire::Reader;
///
/// let text = "$$$ exec p2 : [./bot]\nPlateau 1 4:\n    0123\n000 O..X\nPiece 1 2:\n**\n";
/// let turn = Reader::new(text.as_bytes()).next_turn()?.unwrap();
/// let corner = turn.board.legal_moves(turn.seat, &turn.piece)[0];
/// assert_eq!(turn.dialect.reply(corner), "0 2\n");
/// # Ok::<(), filler_rules::wire::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    dialect: Dialect,
    seat: Option<Seat>,
    rows: Vec<u8>,
}

impl<R: BufRead> Reader<R> {
    /// A reader at the start of `input`.
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            dialect: Dialect::Plateau,
            seat: None,
            rows: Vec::new(),
        }
    }

    /// The player's next turn, or `None` once the input ends, even in the middle of one.
    pub fn next_turn(&mut self) -> Result<Option<Turn>, ReadError> {
        match self.turn().map_err(|problem| self.locate(problem)) {
            Err(ReadError {
                problem: Problem::CutShort,
                ..
            }) => Ok(None),
            turn => turn.map(Some),
        }
    }

    /// The next part of the input, in whatever order the parts come, or `None` at its end.
    pub fn next_message(&mut self) -> Result<Option<Message>, ReadError> {
        self.message().map_err(|problem| self.locate(problem))
    }

    /// The rows of the last board, written as a map file.
    pub fn last_rows(&self) -> &[u8] {
        &self.rows
    }

    /// The number of the last line read, counted from 1.
    pub fn line_number(&self) -> usize {
        self.lines.number()
    }

    /// The dialect of the last board.
    pub(super) fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The last line read, with its line end.
    pub(super) fn raw_line(&self) -> &[u8] {
        self.lines.raw()
    }

    /// Whether `message`, the last one read, is a line that may have lost digits off its end.
    pub(super) fn is_torn(&self, message: &Message) -> bool {
        matches!(message, Message::Other(_)) && !self.lines.is_complete()
    }

    fn locate(&self, problem: Problem) -> ReadError {
        let problem = match problem {
            // That is how a gzipped file breaks off.
            Problem::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => Problem::CutShort,
            Problem::Io(_) | Problem::LongLine => problem,
            // What is missing from an unfinished line of a turn might have put it right.
            _ if !self.lines.is_complete() && self.seat.is_some() => Problem::CutShort,
            _ => problem,
        };
        ReadError {
            line: self.line_number(),
            problem,
        }
    }

    fn turn(&mut self) -> Result<Turn, Problem> {
        let seat = match self.seat {
            Some(seat) => seat,
            None => match self.demand()? {
                Message::Greeting(seat, _) => seat,
                _ => return Err(Problem::Expected("`$$$ exec p1 : [NAME]`, or `p2`, first")),
            },
        };
        let Message::Board(board) = self.demand()? else {
            return Err(Problem::Expected(
                "`Plateau ROWS COLS:` or `Anfield COLS ROWS:`",
            ));
        };
        let Message::Piece(piece) = self.demand()? else {
            return Err(Problem::Expected(
                "`Piece ROWS COLS:` after the board's last row",
            ));
        };
        Ok(Turn {
            seat,
            board,
            piece,
            dialect: self.dialect,
        })
    }

    fn demand(&mut self) -> Result<Message, Problem> {
        self.message()?.ok_or(Problem::CutShort)
    }

    fn message(&mut self) -> Result<Option<Message>, Problem> {
        while self.lines.advance()? {
            if !self.lines.text().trim_ascii().is_empty() {
                return self.message_from_here().map(Some);
            }
        }
        Ok(None)
    }

    fn message_from_here(&mut self) -> Result<Message, Problem> {
        let line = self.lines.text();
        if let Some((seat, command)) = greeting(line) {
            self.seat = Some(seat);
            return Ok(Message::Greeting(seat, command.to_vec()));
        }
        if let Some(size) = heading(line, PIECE, self.dialect)? {
            return self.piece(size).map(Message::Piece);
        }
        for dialect in Dialect::ALL {
            if let Some(size) = heading(line, dialect.heading(), dialect)? {
                self.dialect = dialect;
                return self.board(size).map(Message::Board);
            }
        }
        Ok(Message::Other(line.to_vec()))
    }

    fn board(&mut self, size: Size) -> Result<Board, Problem> {
        if !is_number(self.lines.demand()?.trim_ascii()) {
            return Err(Problem::Expected("the ruler of column numbers"));
        }
        let mut board = Board::blocked(size);
        self.rows.clear();
        for row in 0..size.rows {
            let cells = after_row_number(self.lines.demand()?)
                .ok_or(Problem::Expected("a numbered row of the board"))?;
            let found = read_row(&mut board, row, cells, self.dialect);
            // A blank can be an obstacle, so only those past the last column are dropped.
            let (cells, spare) = cells.split_at(cells.len() - found.saturating_sub(size.cols));
            if found < size.cols || !spare.trim_ascii().is_empty() {
                return Err(Problem::RowLength(found, size.cols));
            }
            self.rows.extend_from_slice(cells);
            self.rows.push(b'\n');
        }
        Ok(board)
    }

    fn piece(&mut self, size: Size) -> Result<Piece, Problem> {
        let mut stars = Vec::new();
        for row in 0..size.rows as i32 {
            let cells = self.lines.demand()?.trim_ascii_end();
            if cells.len() != size.cols {
                return Err(Problem::RowLength(cells.len(), size.cols));
            }
            for (col, cell) in (0..).zip(cells) {
                match cell {
                    b'.' => {}
                    b'*' | b'O' | b'#' => stars.push(Point::new(row, col)),
                    _ => return Err(Problem::Expected("a row of a piece, in `.` and `*`")),
                }
            }
        }
        Piece::new(size, stars).ok_or(Problem::Expected("a piece with at least one star"))
    }
}

fn greeting(line: &[u8]) -> Option<(Seat, &[u8])> {
    let (seat, rest) = match line.strip_prefix(GREETING.as_bytes())? {
        [b'1', rest @ ..] => (Seat::One, rest),
        [b'2', rest @ ..] => (Seat::Two, rest),
        _ => return None,
    };
    if rest.first().is_some_and(u8::is_ascii_digit) {
        return None;
    }
    let command = rest.strip_prefix(b" : [").unwrap_or(rest).trim_ascii_end();
    Some((seat, command.strip_suffix(b"]").unwrap_or(command)))
}

/// The size in a line of the form `WORD A B:`, or `None` for any other line.
fn heading(line: &[u8], word: &str, dialect: Dialect) -> Result<Option<Size>, Problem> {
    let numbers = || {
        let rest = str::from_utf8(line.strip_prefix(word.as_bytes())?).ok()?;
        let (first, second) = rest.trim().strip_suffix(':')?.split_once(' ')?;
        Some((
            first.parse().unwrap_or(0),
            second.trim().parse().unwrap_or(0),
        ))
    };
    match numbers().map(|(first, second)| dialect.size(first, second)) {
        Some(size) if !dialect.allows(size) || size.area() == 0 => Err(Problem::BadSize),
        size => Ok(size),
    }
}

fn after_row_number(line: &[u8]) -> Option<&[u8]> {
    let blank = line.iter().position(|&byte| byte == b' ')?;
    is_number(&line[..blank]).then(|| &line[blank + 1..])
}

fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}
