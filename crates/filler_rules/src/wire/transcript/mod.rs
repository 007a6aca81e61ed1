//! Reads a referee's stdout, of either school and in either layout, back into the turns of its game.

mod anfield;
mod course;
mod event;
mod exit;
mod plateau;
mod stderr;

use std::io::BufRead;

use grid_core::Piece;

use super::{Dialect, Message, Problem, ReadError, Reader, greeting};
use crate::{Board, Driver, Map, Protocol, Seat};
use course::{Course, Expected};
pub use event::{Event, Outcome};
pub use exit::{Cause, Exit, Note};
pub use stderr::StderrLine;

/// Text with no board in this many lines is taken not to be a transcript.
const LONGEST_PREAMBLE: usize = 10_000;

/// A reader that never takes the players' stderr keeps no more of it than this.
const MOST_STDERR_LINES: usize = 50_000;

/// A transcript, which is checked against the rules as it is read. Lines that are no part of one,
/// such as a player's stderr, are skipped.
#[derive(Debug)]
pub struct Transcript<R> {
    reader: Reader<R>,
    course: Course,
    spacing: anfield::Spacing,
    /// It waits here until the events before it have been given out.
    error: Option<ReadError>,
    is_exhausted: bool,
    stderr: Vec<StderrLine>,
}

impl<R: BufRead> Transcript<R> {
    /// Reads up to the end of the first board.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut reader = Reader::new(input);
        let (mut commands, mut note) = (vec![None], Vec::new());
        let mut stderr = Vec::new();
        let mut wanted = "a board, as filler_vm or game_engine prints without -q";
        let map = loop {
            match reader.next_message()? {
                Some(Message::Greeting(seat, command)) => {
                    commands.resize(commands.len().max(seat.index() + 1), None);
                    commands[seat.index()] = Some(command);
                }
                Some(Message::Board(_)) => {
                    break Map::read(reader.dialect().into(), reader.last_rows()).ok();
                }
                Some(Message::Other(line)) if StderrLine::parse(&line).is_some() => {
                    stderr.extend(StderrLine::parse(&line))
                }
                Some(Message::Other(line)) if Note::parse(&line).is_some() => note = line,
                Some(Message::Other(line)) if super::anfield::parse_seed(&line).is_some() => {
                    wanted = "a board: game_engine prints none with -q, or if the game ends before its first reply";
                }
                Some(_) => {}
                None => break None,
            }
            if reader.line_number() >= LONGEST_PREAMBLE + stderr.len().min(MOST_STDERR_LINES) {
                break None;
            }
        };
        let mut course = Course::new(map.ok_or_else(|| expected(&reader, wanted))?, commands);
        if let Some(note) = Note::parse(&note) {
            course.take_note(note);
        }
        Ok(Self {
            reader,
            course,
            spacing: anfield::Spacing::default(),
            error: None,
            is_exhausted: false,
            stderr,
        })
    }

    /// The school, from the start, and École 42's layout once a reply has shown it.
    pub fn protocol(&self) -> Protocol {
        self.course.protocol
    }

    /// The position before the first move.
    pub fn map(&self) -> &Map {
        &self.course.map
    }

    /// Each player's command, by seat. A person has none.
    pub fn commands(&self) -> &[Option<Vec<u8>>] {
        &self.course.commands
    }

    /// The position. After an [`Event::Turn`] it is still the one that the player saw.
    pub fn board(&self) -> &Board {
        self.game().board()
    }

    /// The scores of that position, and after [`Event::End`] the winner.
    pub fn game(&self) -> &Driver {
        &self.course.game
    }

    /// The reply of the turn just read, without its newline, if the transcript has it.
    pub fn reply(&self) -> Option<&[u8]> {
        self.course.last_reply.as_deref()
    }

    /// Why `seat` went out. It is known by the time of the event that puts it out.
    pub fn exit(&self, seat: Seat) -> Option<&Exit> {
        self.course.exits[seat.index()].as_ref()
    }

    /// Why `seat` was disqualified, if it was. It is known after [`Event::End`].
    pub fn offence(&self, seat: Seat) -> Option<&str> {
        self.course.offences[seat.index()].as_deref()
    }

    /// The seed, after [`Event::End`]. École 42's original layout does not show it.
    pub fn seed(&self) -> Option<i128> {
        self.course.seed
    }

    /// The player's greeting, then the very bytes that it was sent for the turn just read.
    pub fn sent(&mut self, seat: Seat, piece: &Piece) -> Vec<u8> {
        let command = self.commands().get(seat.index()).and_then(Option::as_deref);
        let mut sent = greeting(seat, command.unwrap_or_default());
        sent.extend(self.course.text.turn(piece));
        sent
    }

    /// The players' stderr that has been read since the last call. Only a record has any.
    pub fn take_stderr(&mut self) -> Vec<StderrLine> {
        std::mem::take(&mut self.stderr)
    }

    /// The next event, or `None` at the end of the input and after an error.
    pub fn next_event(&mut self) -> Result<Option<Event>, ReadError> {
        while self.course.ready.is_empty() && !self.is_exhausted {
            self.course.catch_up();
            let read = self.read_on();
            if !matches!(read, Ok(true)) {
                (self.is_exhausted, self.error) = (true, read.err());
                if self.is_anfield() && self.error.is_none() {
                    anfield::judge_reply(&mut self.course);
                }
                self.course.close_turn(Outcome::Unknown);
            }
        }
        match self.course.ready.pop_front() {
            None => self.error.take().map_or(Ok(None), Err),
            event => Ok(event),
        }
    }

    fn is_anfield(&self) -> bool {
        self.course.map.dialect() == Dialect::Anfield
    }

    /// Says whether there was anything left to read.
    fn read_on(&mut self) -> Result<bool, ReadError> {
        if let Some(seed) = self.course.seed.filter(|_| !self.course.has_ended) {
            anfield::conclude(&mut self.course, seed);
            return Ok(true);
        }
        let Some(message) = self.reader.next_message()? else {
            return Ok(false);
        };
        if self.is_anfield() && !self.course.has_ended && self.reader.is_torn(&message) {
            return Err(ReadError {
                line: self.reader.line_number(),
                problem: Problem::CutShort,
            });
        }
        let understood = self.on_message(message);
        understood.map_err(|what| expected(&self.reader, what))?;
        Ok(true)
    }

    fn on_message(&mut self, message: Message) -> Result<(), Expected> {
        if let Message::Other(line) = &message
            && let Some(line) = StderrLine::parse(line)
        {
            self.stderr
                .extend((self.stderr.len() < MOST_STDERR_LINES).then_some(line));
            return Ok(());
        }
        let is_anfield = self.is_anfield();
        let (course, raw_line) = (&mut self.course, self.reader.raw_line());
        if let Message::Other(line) = &message
            && let Some(note) = Note::parse(line.trim_ascii_end())
        {
            course.take_note(note);
        }
        match message {
            Message::Other(_) if course.has_ended => Ok(()),
            _ if course.has_ended => Err("nothing after the scores: a transcript holds one game"),
            Message::Greeting(..) => Err("the rest of the game, not the start of another"),
            Message::Other(_) if is_anfield => {
                (self.spacing).on_line(course, raw_line, self.reader.line_number())
            }
            Message::Piece(piece) if is_anfield => self.spacing.on_piece(course, piece, raw_line),
            Message::Board(board) if is_anfield => anfield::on_board(course, &board),
            Message::Other(line) => plateau::on_line(course, &line),
            Message::Piece(piece) => plateau::on_piece(course, piece),
            Message::Board(board) => plateau::on_board(course, &board),
        }
    }
}

fn expected<R: BufRead>(reader: &Reader<R>, what: Expected) -> ReadError {
    ReadError {
        line: reader.line_number(),
        problem: Problem::Expected(what),
    }
}
