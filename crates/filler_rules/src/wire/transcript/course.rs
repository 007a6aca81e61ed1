//! The game as far as it has been read, whichever school wrote it.

use std::collections::VecDeque;

use grid_core::{Bitboard, Piece, Point};

use super::event::{Event, Outcome};
use super::exit::{Cause, Exit, Note};
use crate::board::{stars, wrapped};
use crate::wire::{BoardText, Fault, Reply};
use crate::{Board, Driver, IllegalMove, Map, Protocol, Seat};

/// What should have stood on the line just read.
pub(super) type Expected = &'static str;

#[derive(Debug)]
pub(super) struct Course {
    pub map: Map,
    /// By seat. A person has none.
    pub commands: Vec<Option<Vec<u8>>>,
    pub protocol: Protocol,
    pub game: Driver,
    pub text: BoardText,
    pub seed: Option<i128>,
    /// The number of turns closed.
    pub turns: usize,
    pub exits: [Option<Exit>; 2],
    /// Why each player was disqualified, if it was.
    pub offences: [Option<String>; 2],
    pub last_out: Option<Seat>,
    /// The piece, the reply and the move of the turn that is open.
    pub dealt: Option<Piece>,
    pub reply: Option<Vec<u8>>,
    pub corner: Option<Point>,
    /// The reply of the turn closed last.
    pub last_reply: Option<Vec<u8>>,
    pub ready: VecDeque<Event>,
    pub has_ended: bool,
    note: Option<(usize, String)>,
    /// A reply changes the board and its text only once its event has been seen.
    unseen: Option<(Seat, Option<(Piece, Point)>)>,
}

impl Course {
    pub fn new(map: Map, commands: Vec<Option<Vec<u8>>>) -> Self {
        let protocol = map.dialect().into();
        let mut game = Driver::new(protocol, map.board());
        if commands.len() == 1 {
            game = game.without(Seat::Two);
        }
        Self {
            text: BoardText::new(&map),
            map,
            commands,
            protocol,
            game,
            seed: None,
            turns: 0,
            exits: [None, None],
            offences: [None, None],
            last_out: None,
            dealt: None,
            reply: None,
            corner: None,
            last_reply: None,
            ready: VecDeque::new(),
            has_ended: false,
            note: None,
            unseen: None,
        }
    }

    pub fn take_note(&mut self, note: Note) {
        let words = plain_text::inert(note.words);
        let is_named = |&seat: &Seat| self.protocol.letter(seat) == note.letter;
        match Seat::ALL.into_iter().find(is_named) {
            Some(seat) if words.ends_with(Note::FORFEITS) => {
                self.game.disqualify(seat);
                self.offences[seat.index()] = Some(words);
            }
            _ => self.note = Some((note.turn, words)),
        }
    }

    pub fn deal(&mut self, piece: Piece) -> Result<(), Expected> {
        if self.dealt.is_some() || self.game.mover().is_none() {
            return Err("a reply or the scores, not another piece");
        }
        (self.dealt, self.last_out) = (Some(piece), None);
        Ok(())
    }

    /// The position that the open turn's move would give.
    pub fn board_after_reply(&self) -> Result<Board, IllegalMove> {
        let mut board = self.game.board().clone();
        if let (Some(seat), Some(piece), Some(corner)) =
            (self.game.mover(), &self.dealt, self.corner)
        {
            board.place(seat, piece, corner, self.protocol.edges())?;
        }
        Ok(board)
    }

    /// Closes the open turn as a legal move.
    pub fn accept(&mut self) {
        if let (Some(seat), Some(piece), Some(corner)) =
            (self.game.mover(), self.dealt.clone(), self.corner)
        {
            let size = self.map.size();
            let covered = stars(&piece, corner).map(|star| wrapped(star, size));
            self.close_turn(Outcome::Placed(corner, covered.collect()));
            self.unseen = Some((seat, Some((piece, corner))));
        }
    }

    /// Closes the open turn as an illegal move.
    pub fn refuse(&mut self, corner: Point, reason: IllegalMove) {
        let reply = self.reply.as_deref().and_then(Reply::parse);
        let cause = match reply {
            _ if !self.has_room() => Cause::NoRoom,
            Some(reply) if !reply.is_numeric() => Cause::Malformed,
            _ => Cause::Illegal(reason),
        };
        self.unseen = self.game.mover().map(|seat| (seat, None));
        self.put_out(cause, Outcome::Refused(corner, reason));
        self.game.retire();
    }

    /// Closes the open turn as one with no move.
    pub fn fail(&mut self, cause: Cause) {
        let (cause, fault) = match cause {
            Cause::Timeout => (cause, Fault::Timeout),
            // École 42's players have no way to pass, and many just leave.
            Cause::BadInput if !self.has_room() => (Cause::NoRoom, Fault::BadInput),
            _ => (cause, Fault::BadInput),
        };
        self.put_out(cause, Outcome::Fault(fault));
        self.game.fail();
    }

    /// Puts out the mover, `seat`, between two turns.
    pub fn skip(&mut self, seat: Seat) {
        self.record_exit(seat, Cause::HungUp);
        self.game.retire();
        self.ready.push_back(Event::HungUp(seat));
    }

    pub fn end(&mut self) {
        self.has_ended = true;
        self.ready.push_back(Event::End);
    }

    pub fn close_turn(&mut self, outcome: Outcome) {
        if let (Some(seat), Some(piece)) = (self.game.mover(), self.dealt.take()) {
            (self.last_reply, self.corner) = (self.reply.take(), None);
            self.turns += 1;
            self.ready.push_back(Event::Turn(seat, piece, outcome));
        }
    }

    /// Brings the board and its text up to date with the events given out.
    pub fn catch_up(&mut self) {
        let Some((seat, placed)) = self.unseen.take() else {
            return;
        };
        if let Some((piece, corner)) = placed {
            self.game.play(&piece, corner).expect("it has been checked");
            self.text.place(seat, &piece, corner);
        } else {
            self.text.refuse(seat);
        }
        self.text.settle_for_players(self.protocol);
    }

    fn has_room(&self) -> bool {
        let turn = self.game.mover().zip(self.dealt.as_ref());
        turn.is_some_and(|(seat, piece)| !self.game.board().legal_anchors(seat, piece).is_empty())
    }

    fn put_out(&mut self, cause: Cause, outcome: Outcome) {
        self.last_out = self.game.mover();
        if let Some(seat) = self.last_out {
            self.record_exit(seat, cause);
        }
        self.close_turn(outcome);
    }

    fn record_exit(&mut self, seat: Seat, cause: Cause) {
        let turn = self.turns + 1;
        let note = self.note.take_if(|(noted, _)| *noted == turn);
        self.exits[seat.index()] = Some(Exit {
            turn,
            cause,
            reply: self.reply.clone(),
            crash: None,
            note: note.map(|(_, words)| words),
        });
    }
}
