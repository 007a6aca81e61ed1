//! What 01-edu's referee prints in the course of a game.

use std::thread;
use std::time::Duration;

use filler_referee::{Miss, Output, Referee, Start, Turn, Verbosity};
use filler_rules::Seat;
use filler_rules::wire::{anfield, greeting};

use crate::failure::{Failure, print_to_stderr, warn};
use crate::options::Options;

/// The pause that `-r` makes after each turn.
const REFRESH: Duration = Duration::from_millis(400);

pub struct Game<'a> {
    options: &'a Options,
    seed: i128,
    referee: Referee,
    output: Output,
    has_timed_out: bool,
}

impl<'a> Game<'a> {
    pub fn new(options: &'a Options, start: Start) -> Result<Self, Failure> {
        let orders = launch::orders().map_err(Failure::System)?;
        let verbosity = Verbosity::of(options.json, options.quiet);
        Ok(Self {
            options,
            seed: start.seed(),
            referee: Referee::new(options.rules, start, orders, options.record.is_some()),
            output: Output::new(verbosity, options.record.as_deref()),
            has_timed_out: false,
        })
    }

    /// Plays to the end, prints the result and returns the exit status.
    pub fn play(mut self) -> Result<u8, Failure> {
        Seat::ALL.into_iter().for_each(|seat| self.launch(seat));
        if self.referee.game().forfeit().is_none() {
            self.output.open_record()?;
        }
        while let Some(turn) = self.referee.deal() {
            if turn.needs_wait || self.output.is_full() {
                self.output.flush().map_err(Failure::Output)?;
            }
            self.take_turn(&turn);
            if self.options.refresh && !turn.is_recorded && !self.has_timed_out {
                self.output.flush().map_err(Failure::Output)?;
                thread::sleep(REFRESH);
            }
        }
        for note in self.referee.dismiss() {
            self.output.note(&note);
        }
        self.finish()
    }

    fn launch(&mut self, seat: Seat) {
        let name = &self.options.players[seat.index()];
        if let Err(error) = self.referee.launch(name, self.options.commands) {
            warn(format_args!("cannot start `{}`: {error}", name.display()));
        }
        self.output
            .always(greeting(seat, &self.referee.standings()[seat.index()].name));
    }

    fn take_turn(&mut self, turn: &Turn) {
        // A turn is printed only once it is answered, and by then the move has changed the board.
        let mut sent = Vec::new();
        if self.output.wants_details() {
            sent.extend_from_slice(self.referee.text().turn(&turn.piece));
        }
        let answer = self.referee.ask(turn);
        self.output.record_only(&answer.stderr);
        if let Some(note) = &answer.note {
            self.output.note(note);
        }
        self.has_timed_out = matches!(answer.miss, Some(Miss::Timeout(_)));
        if !self.has_timed_out {
            let board = self.referee.game().board().size();
            self.output.detail(sent);
            self.output
                .detail(anfield::answer(turn.seat, &answer.line, board, &turn.piece));
        } else if turn.number == 1 {
            // A record with no board could not be replayed.
            self.output.record_only(sent);
        }
    }

    fn finish(mut self) -> Result<u8, Failure> {
        let game = self.referee.game();
        self.output.always(anfield::seed_line(self.seed));
        if game.forfeit().is_none() {
            for (standing, score) in self.referee.standings().into_iter().zip(game.scores()) {
                self.output
                    .always(anfield::score_line(standing.seat, &standing.name, score));
            }
            self.output.always(anfield::verdict_line(game.winner()));
        }
        let trouble = self.output.close_record().err();
        let line = self
            .referee
            .result_line(trouble.as_ref().map(ToString::to_string));
        self.output
            .finish(&line.map_err(Failure::System)?)
            .map_err(Failure::Output)?;
        if let Some(seat) = self.referee.game().forfeit() {
            let what = if self.has_timed_out {
                "Timeout"
            } else {
                "Unexpected error"
            };
            print_to_stderr(&format!("Error: {what} for player{}\n", seat.index() + 1));
        }
        trouble.map_or(Ok(0), |error| Err(error.into()))
    }
}
