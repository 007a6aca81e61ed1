//! Reads a referee's stdout, in either layout, back into the turns of its game.

use std::collections::VecDeque;
use std::io::BufRead;

use grid_core::{Piece, Point};

use super::{
    BoardText, Crash, Fault, Layout, Message, Problem, ReadError, Reader, Remark, greeting,
};
use crate::board::{stars, wrapped};
use crate::{Board, Edges, IllegalMove, Map, Seat};

/// Text with no board in this many lines is taken not to be a transcript.
const LONGEST_PREAMBLE: usize = 10_000;

/// Something that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A player was dealt a piece.
    Turn(Seat, Piece, Outcome),
    /// A player went out between its turns, as when the Ruby referee cannot write to it.
    HungUp(Seat),
    /// A player that is out has died of a signal.
    Crashed(Seat, Crash),
    /// The referee gave the scores.
    End,
}

/// What came of a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The piece went to this corner, and covers these cells.
    Placed(Point, Vec<Point>),
    /// The move to this corner was illegal.
    Refused(Point, IllegalMove),
    /// There was no move.
    Fault(Fault),
    /// The transcript stops before it says.
    Unknown,
}

/// A transcript, which is checked against the rules as it is read. Lines that are no part of one,
/// such as a player's stderr, are skipped.
#[derive(Debug)]
pub struct Transcript<R> {
    reader: Reader<R>,
    /// By seat. A person has none.
    commands: Vec<Option<Vec<u8>>>,
    layout: Layout,
    board: Board,
    text: BoardText,
    /// Those still in, the next to move first.
    queue: VecDeque<Seat>,
    last_out: Option<Seat>,
    dealt: Option<Piece>,
    reply: Option<Point>,
    /// A move that is made only once its event has been seen.
    accepted: Option<(Seat, Piece, Point, Board)>,
    ready: VecDeque<Result<Event, ReadError>>,
    has_ended: bool,
    is_exhausted: bool,
}

impl<R: BufRead> Transcript<R> {
    /// Reads up to the end of the first board.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut reader = Reader::new(input);
        let mut commands = vec![None];
        let map = loop {
            match reader.next_message()? {
                Some(Message::Greeting(seat, command)) => {
                    commands.resize(commands.len().max(seat.index() + 1), None);
                    commands[seat.index()] = Some(command);
                }
                Some(Message::Board(_)) => break Map::parse(reader.last_rows()).ok(),
                Some(_) if reader.line_number() < LONGEST_PREAMBLE => {}
                _ => break None,
            }
        };
        let map =
            map.ok_or_else(|| expected(&reader, "a board, as filler_vm prints without -q"))?;
        Ok(Self {
            reader,
            queue: Seat::ALL.into_iter().take(commands.len()).collect(),
            commands,
            layout: Layout::Original,
            board: map.board(),
            text: BoardText::new(&map),
            last_out: None,
            dealt: None,
            reply: None,
            accepted: None,
            ready: VecDeque::new(),
            has_ended: false,
            is_exhausted: false,
        })
    }

    /// Each player's command, by seat. A person has none.
    pub fn commands(&self) -> &[Option<Vec<u8>>] {
        &self.commands
    }

    /// The position. After an [`Event::Turn`] it is still the one that the player saw.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The player's greeting, then the very bytes that it was sent for the turn just read.
    pub fn sent(&mut self, seat: Seat, piece: &Piece) -> Vec<u8> {
        let command = self.commands.get(seat.index()).and_then(Option::as_deref);
        let mut sent = greeting(seat, command.unwrap_or_default());
        sent.extend(self.text.turn(piece));
        sent
    }

    /// The next event, or `None` at the end of the input and after an error.
    pub fn next_event(&mut self) -> Result<Option<Event>, ReadError> {
        while self.ready.is_empty() && !self.is_exhausted {
            self.make_accepted_move();
            let read = self.read_message();
            if !matches!(read, Ok(true)) {
                self.is_exhausted = true;
                self.close_turn(Outcome::Unknown);
                self.ready.extend(read.err().map(Err));
            }
        }
        self.ready.pop_front().transpose()
    }

    fn make_accepted_move(&mut self) {
        if let Some((seat, piece, corner, board)) = self.accepted.take() {
            self.board = board;
            self.text.place(seat, &piece, corner);
            if self.layout == Layout::Original {
                self.text.settle();
            }
        }
    }

    fn read_message(&mut self) -> Result<bool, ReadError> {
        let understood = match self.reader.next_message()? {
            None => return Ok(false),
            Some(Message::Other(_)) if self.has_ended => Ok(()),
            Some(_) if self.has_ended => {
                Err("nothing after the scores: a transcript holds one game")
            }
            Some(Message::Other(line)) => self.on_line(line.trim_ascii_end()),
            Some(Message::Piece(piece)) => self.on_piece(piece),
            Some(Message::Board(board)) => self.on_board(board),
            Some(Message::Greeting(..)) => Err("the rest of the game, not the start of another"),
        };
        understood.map_err(|what| expected(&self.reader, what))?;
        Ok(true)
    }

    fn on_line(&mut self, line: &[u8]) -> Result<(), &'static str> {
        match Remark::parse(line) {
            Some((Remark::Got(seat, reply), layout)) => {
                self.confirm_mover(seat)?;
                (self.reply, self.layout) = (Some(reply.corner()), layout);
            }
            Some((Remark::Out(seat, fault), _)) => {
                self.confirm_mover(seat)?;
                self.close_turn(Outcome::Fault(fault));
            }
            Some((Remark::Crashed(name, crash, _), _)) => {
                self.refuse_reply()?;
                self.on_crash(name, crash);
            }
            Some((Remark::Score { .. }, _)) => {
                self.refuse_reply()?;
                self.has_ended = true;
                self.ready.push_back(Ok(Event::End));
            }
            Some((Remark::Launched(_) | Remark::HadCrashed(..), _)) | None => {}
        }
        Ok(())
    }

    fn on_piece(&mut self, piece: Piece) -> Result<(), &'static str> {
        self.refuse_reply()?;
        if self.dealt.is_some() || self.queue.is_empty() {
            return Err("a reply or the scores, not another piece");
        }
        (self.dealt, self.last_out) = (Some(piece), None);
        Ok(())
    }

    fn on_board(&mut self, shown: Board) -> Result<(), &'static str> {
        let (Some(piece), Some(corner)) = (self.dealt.clone(), self.reply) else {
            return Err("a piece and a reply before this board");
        };
        let (seat, mut board) = (self.queue[0], self.board.clone());
        if board.place(seat, &piece, corner, Edges::Wrap).is_err() || board != shown {
            return Err("a board that follows from the move before it");
        }
        let covered = stars(&piece, corner).map(|star| wrapped(star, board.size()));
        self.close_turn(Outcome::Placed(corner, covered.collect()));
        self.accepted = Some((seat, piece, corner, board));
        Ok(())
    }

    fn on_crash(&mut self, name: &[u8], crash: Crash) {
        let is_named = |seat: &Seat| self.commands[seat.index()].as_deref() == Some(name);
        if let Some(seat) = self.last_out.take().filter(is_named) {
            self.ready.push_back(Ok(Event::Crashed(seat, crash)));
        } else if let Some(seat) = self.queue.front().copied().filter(is_named)
            && self.dealt.is_none()
        {
            self.queue.pop_front();
            self.ready
                .extend([Event::HungUp(seat), Event::Crashed(seat, crash)].map(Ok));
        }
    }

    fn confirm_mover(&mut self, seat: Seat) -> Result<(), &'static str> {
        if self.dealt.is_none() || self.reply.is_some() || !self.queue.contains(&seat) {
            return Err("a piece for this player before its reply");
        }
        if let Some(skipped) = self.queue.pop_front_if(|next| *next != seat) {
            self.ready.push_back(Ok(Event::HungUp(skipped)));
        }
        Ok(())
    }

    /// A reply that no board follows was illegal.
    fn refuse_reply(&mut self) -> Result<(), &'static str> {
        let (Some(piece), Some(corner)) = (&self.dealt, self.reply) else {
            return Ok(());
        };
        let check = |edges| self.board.check(self.queue[0], piece, corner, edges);
        let reason = check(Edges::Strict)
            .err()
            .ok_or("a board after a legal move")?;
        self.close_turn(Outcome::Refused(corner, reason));
        Ok(())
    }

    fn close_turn(&mut self, outcome: Outcome) {
        self.reply = None;
        if let Some(piece) = self.dealt.take()
            && let Some(seat) = self.queue.pop_front()
        {
            match outcome {
                Outcome::Placed(..) => self.queue.push_back(seat),
                _ => self.last_out = Some(seat),
            }
            self.ready.push_back(Ok(Event::Turn(seat, piece, outcome)));
        }
    }
}

fn expected<R: BufRead>(reader: &Reader<R>, what: &'static str) -> ReadError {
    ReadError {
        line: reader.line_number(),
        problem: Problem::Expected(what),
    }
}
