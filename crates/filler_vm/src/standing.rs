//! How a player has fared, and why it went out.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use filler_rules::wire::{Crash, Fault};
use filler_rules::{IllegalMove, Seat};
use grid_core::Point;
use result_line::{Ending, MoveTimes, PlayerResult};
use rustix::process::Signal;

use crate::link::NoReply;

pub struct Standing {
    pub seat: Seat,
    pub name: Vec<u8>,
    pub score: u64,
    pub times: MoveTimes,
    pub ended: Ending,
    pub crash: Option<Crash>,
    /// What it did wrong, in words.
    pub errors: Vec<String>,
}

impl Standing {
    /// Until it goes out, a player counts as stopped by the referee.
    pub fn new(seat: Seat, name: &[u8]) -> Self {
        Self {
            seat,
            name: name.to_vec(),
            score: 0,
            times: MoveTimes::default(),
            ended: Ending::Stopped,
            crash: None,
            errors: Vec::new(),
        }
    }

    /// Records how it went out. `legal_move` is one that it had left, and `status` how it exited.
    pub fn go_out(&mut self, miss: Miss, legal_move: Option<Point>, status: Option<ExitStatus>) {
        self.ended = miss.ending(legal_move.is_some());
        self.crash = status.and_then(crash);
        let letter = self.seat.letter();
        if self.ended != Ending::Finished {
            let advice = match (miss, legal_move) {
                (Miss::Illegal(..), Some(Point { row, col })) => {
                    format!("; `{row} {col}` was legal")
                }
                _ => String::new(),
            };
            self.errors.push(format!("{letter} {miss}{advice}"));
        }
        let died = self.crash.is_some() || self.ended == Ending::Crashed;
        if let Some(status) = status.filter(|_| died) {
            self.errors.push(format!("{letter} ended with {status}"));
        }
    }

    pub fn result(&self) -> PlayerResult {
        PlayerResult {
            name: String::from_utf8_lossy(&self.name).into_owned(),
            wins: None,
            score: self.score,
            ended: self.ended,
            times: self.times,
        }
    }
}

/// A turn that placed no piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Miss {
    #[error(transparent)]
    Silent(#[from] NoReply),
    #[error("sent a line that is not two words")]
    Garbled,
    #[error("made the illegal move `{} {}`: {}", .0.row, .0.col, .1)]
    Illegal(Point, IllegalMove),
}

impl Miss {
    /// What the transcript and the trace call it.
    pub fn fault(self) -> Option<Fault> {
        match self {
            Self::Silent(NoReply::Timeout) => Some(Fault::Timeout),
            Self::Silent(_) | Self::Garbled => Some(Fault::BadInput),
            Self::Illegal(..) => None,
        }
    }

    fn ending(self, could_move: bool) -> Ending {
        match self {
            Self::Silent(NoReply::Timeout) => Ending::Timeout,
            Self::Silent(NoReply::TooLong) => Ending::BadReply,
            // The protocol has no way to pass, so players give up in all of the other ways.
            _ if !could_move => Ending::Finished,
            Self::Silent(NoReply::HungUp) => Ending::Crashed,
            Self::Garbled => Ending::BadReply,
            Self::Illegal(..) => Ending::IllegalMove,
        }
    }
}

fn crash(status: ExitStatus) -> Option<Crash> {
    match Signal::from_named_raw(status.signal()?)? {
        Signal::SEGV => Some(Crash::Segfault),
        Signal::BUS => Some(Crash::BusError),
        _ => None,
    }
}
