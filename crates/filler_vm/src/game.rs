//! One game, from the launch of its players to their end.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::time::Instant;

use filler_rules::wire::{BoardText, Layout, Remark, Reply, greeting};
use filler_rules::{Board, Dealer, Map, Seat, seeded_words};
use grid_core::{Bitboard, Piece};
use result_line::Ending;

use crate::failure::Failure;
use crate::link::{Link, NoReply};
use crate::options::Options;
use crate::standing::{Miss, Standing};
use crate::trace::Trace;
use crate::transcript::Transcript;

const PERSON_NAME: &[u8] = b"human";

pub struct Game<'a> {
    options: &'a Options,
    board: Board,
    text: BoardText,
    /// By seat.
    standings: Vec<Standing>,
    transcript: Transcript<'a>,
    trace: Trace,
}

impl<'a> Game<'a> {
    pub fn new(options: &'a Options, map: &Map, trace: Trace) -> Self {
        Self {
            options,
            board: map.board(),
            text: BoardText::new(map),
            standings: Vec::new(),
            transcript: Transcript::new(options),
            trace,
        }
    }

    /// Plays to the end, prints the result and returns the exit status.
    pub fn play(mut self) -> Result<u8, Failure> {
        let mut dealer = Dealer::new(self.board.size()).expect("a map has room for pieces");
        let mut words = seeded_words(self.options.seed);
        let mut queue = self.seat_players()?;
        self.transcript.board(&self.text);

        while let Some((seat, mut link)) = queue.pop_front() {
            if self.options.stop_when_decided && queue.is_empty() && self.leads(seat) {
                link.close();
                break;
            }
            let piece = dealer.deal(&mut words);
            self.transcript.piece(&piece, link.is_person());
            // Flushing before each wait lets a viewer follow live, and keeps its delays off the clock.
            if !link.has_replied() || self.transcript.is_full() {
                self.transcript.flush()?;
            }
            match self.take_turn(seat, &mut link, &piece) {
                Ok(()) => queue.push_back((seat, link)),
                Err(miss) => self.put_out(seat, link, &piece, miss),
            }
        }
        self.finish()
    }

    fn finish(self) -> Result<u8, Failure> {
        let trouble = self.trace.finish(&self.standings).err();
        self.transcript.finish(&self.standings, trouble.as_ref())?;
        if let Some(failure) = trouble {
            crate::warn(&failure);
            return Ok(failure.status());
        }
        Ok(match &self.standings[..] {
            [one, two] if one.score > two.score => 1,
            [one, two] if two.score > one.score => 2,
            _ => 0,
        })
    }

    /// The players in the order of play.
    fn seat_players(&mut self) -> Result<VecDeque<(Seat, Link)>, Failure> {
        self.transcript.banner();
        let mut queue = VecDeque::new();
        for (seat, command) in Seat::ALL.into_iter().zip(&self.options.commands) {
            let (name, link) = match (command, seat) {
                (Some(command), _) => (command.as_bytes(), self.launch(seat, command)?),
                (None, Seat::One) => (PERSON_NAME, Link::to_person().map_err(Failure::System)?),
                (None, Seat::Two) => break,
            };
            self.standings.push(Standing::new(seat, name));
            queue.push_back((seat, link));
        }
        Ok(queue)
    }

    fn launch(&mut self, seat: Seat, command: &OsStr) -> Result<Link, Failure> {
        self.transcript.flush()?;
        let greeting = greeting(seat, command.as_bytes());
        let link = Link::to_program(command, &greeting).map_err(|source| Failure::Launch {
            command: command.display().to_string(),
            source,
        })?;
        self.transcript.always(Remark::Launched(command.as_bytes()));
        self.transcript.greeting(&greeting);
        Ok(link)
    }

    fn leads(&self, seat: Seat) -> bool {
        let rival = self.standings.get(seat.other().index());
        rival.is_some_and(|rival| self.standings[seat.index()].score > rival.score)
    }

    fn take_turn(&mut self, seat: Seat, link: &mut Link, piece: &Piece) -> Result<(), Miss> {
        let standing = &mut self.standings[seat.index()];
        let asked = Instant::now();
        let line = link.ask(
            self.text.turn(piece),
            self.options.move_time(link.is_person()),
        )?;
        standing.times.record(asked.elapsed());

        let reply = Reply::parse(&line).ok_or(Miss::Garbled)?;
        self.transcript.unless_quiet(Remark::Got(seat, reply));
        let corner = reply.corner();
        self.board
            .place(seat, piece, corner, self.options.edges)
            .map_err(|reason| Miss::Illegal(corner, reason))?;
        standing.score += 1;

        self.text.place(seat, piece, corner);
        self.transcript.board(&self.text);
        if self.options.layout == Layout::Original {
            self.text.settle();
        }
        Ok(())
    }

    fn put_out(&mut self, seat: Seat, link: Link, piece: &Piece, miss: Miss) {
        // This comes first: if a signal to the referee is what killed the player, it never returns.
        let status = link.close();
        let first_anchor = self.board.legal_anchors(seat, piece).points().next();
        let standing = &mut self.standings[seat.index()];
        standing.go_out(
            miss,
            first_anchor.map(|anchor| anchor - piece.anchor()),
            status,
        );

        if let Some(fault) = miss.fault() {
            self.transcript.always(Remark::Out(seat, fault));
            self.trace.fault(seat, fault);
        }
        if let Some(crash) = standing.crash {
            let remark = Remark::Crashed(&standing.name, crash, standing.score);
            self.transcript.always(remark);
            self.trace.remark(remark);
        }
        // The transcript gives no reason for these two.
        if standing.ended == Ending::IllegalMove || miss == Miss::Silent(NoReply::TooLong) {
            crate::warn(&standing.errors[0]);
        }
    }
}
