//! What École 42's referee prints in the course of a game.

use std::cmp::Reverse;
use std::ffi::OsStr;

use filler_referee::{Answer, Miss, Output, Referee, Start, Turn, Verbosity};
use filler_rules::Seat;
use filler_rules::wire::{Fault, Layout, Remark, Reply, greeting, write_piece};

use crate::failure::{Failure, warn};
use crate::options::Options;
use crate::texts::BANNER;
use crate::trace::Trace;

const PERSON_NAME: &[u8] = b"human";

pub struct Game<'a> {
    options: &'a Options,
    seed: u128,
    referee: Referee,
    output: Output,
    trace: Trace,
}

impl<'a> Game<'a> {
    pub fn new(options: &'a Options, start: Start, trace: Trace) -> Result<Self, Failure> {
        let orders = launch::orders().map_err(Failure::System)?;
        let verbosity = Verbosity::of(options.json, options.quiet);
        Ok(Self {
            options,
            seed: start.seed().unsigned_abs(),
            referee: Referee::new(options.rules(), start, orders, options.record.is_some()),
            output: Output::new(verbosity, options.record.as_deref()),
            trace,
        })
    }

    /// Plays to the end, prints the result and returns the exit status.
    pub fn play(mut self) -> Result<u8, Failure> {
        self.seat_players()?;
        self.output.open_record()?;
        self.print_board();
        while let Some(turn) = self.referee.deal() {
            self.print_piece(&turn);
            if turn.needs_wait || self.output.is_full() {
                self.output.flush().map_err(Failure::Output)?;
            }
            let answer = self.referee.ask(&turn);
            self.print_answer(turn.seat, &answer);
        }
        for note in self.referee.dismiss() {
            self.output.note(&note);
        }
        self.finish()
    }

    fn finish(mut self) -> Result<u8, Failure> {
        self.print_scores();
        let game = self.referee.game();
        let standings = self.referee.standings();
        let traced = self.trace.finish(&standings, game.scores());
        let trouble = traced
            .and(self.output.close_record().map_err(Failure::from))
            .err();
        let winner = game.winner().filter(|_| standings.len() == 2);
        let line = self
            .referee
            .result_line(trouble.as_ref().map(Failure::to_string));
        self.output
            .finish(&line.map_err(Failure::System)?)
            .map_err(Failure::Output)?;
        if let Some(failure) = trouble {
            warn(&failure);
            return Ok(failure.status());
        }
        Ok(winner.map_or(0, |seat| seat.index() as u8 + 1))
    }

    fn seat_players(&mut self) -> Result<(), Failure> {
        if self.options.layout == Layout::Original {
            self.output.always(BANNER);
        }
        for (seat, command) in Seat::ALL.into_iter().zip(&self.options.commands) {
            match (command, seat) {
                (Some(command), _) => self.launch(seat, command)?,
                (None, Seat::One) => {
                    (self.referee.seat_person(PERSON_NAME)).map_err(Failure::System)?
                }
                (None, Seat::Two) => {}
            }
        }
        Ok(())
    }

    fn launch(&mut self, seat: Seat, line: &OsStr) -> Result<(), Failure> {
        self.output.flush().map_err(Failure::Output)?;
        (self.referee.launch(line, true)).map_err(|source| Failure::Launch {
            command: line.display().to_string(),
            source,
        })?;
        let name = &self.referee.standings()[seat.index()].name;
        self.output
            .always(Remark::Launched(name).line(self.options.layout));
        self.output.detail(greeting(seat, name));
        Ok(())
    }

    fn print_board(&mut self) {
        let text = self.referee.text();
        let parts = match self.options.layout {
            Layout::Original => [text.board(), &[]],
            Layout::Subject => text.board_unindented(),
        };
        parts.iter().for_each(|part| self.output.detail(part));
    }

    fn print_piece(&mut self, turn: &Turn) {
        let mut text = Vec::new();
        write_piece(&mut text, &turn.piece);
        // A person has no other way to see the piece, so `-q` does not hide it.
        if turn.is_for_person {
            self.output.always(text);
        } else {
            self.output.detail(text);
        }
    }

    fn print_answer(&mut self, seat: Seat, answer: &Answer) {
        let layout = self.options.layout;
        self.output.record_only(&answer.stderr);
        if let Some(note) = &answer.note {
            self.output.note(note);
        }
        let fault = match &answer.miss {
            None | Some(Miss::Illegal(..)) => None,
            Some(Miss::Timeout(_)) => Some(Fault::Timeout),
            Some(_) => Some(Fault::BadInput),
        };
        if let Some(fault) = fault {
            self.output.always(Remark::Out(seat, fault).line(layout));
            self.trace.fault(seat, fault);
        } else if let Some(reply) = Reply::parse(&answer.line) {
            self.output.detail(Remark::Got(seat, reply).line(layout));
        }
        if answer.miss.is_none() {
            return self.print_board();
        }
        let standing = self.referee.standings()[seat.index()];
        if let Some(crash) = standing.crash {
            let score = self.referee.game().scores()[seat.index()];
            let remark = Remark::Crashed(&standing.name, crash, score);
            self.output.always(remark.line(layout));
            self.trace.remark(remark);
        }
    }

    fn print_scores(&mut self) {
        let (layout, seed) = (self.options.layout, self.seed);
        let standings = self.referee.standings().into_iter();
        let mut scores: Vec<_> = standings.zip(self.referee.game().scores()).collect();
        if layout == Layout::Subject {
            scores.sort_by_key(|&(_, score)| Reverse(score));
        }
        for (standing, score) in scores {
            let seat = standing.seat;
            self.output
                .always(Remark::Score { seat, score, seed }.line(layout));
            if let Some(crash) = standing.crash {
                self.output
                    .always(Remark::HadCrashed(&standing.name, crash).line(layout));
            }
        }
    }
}
