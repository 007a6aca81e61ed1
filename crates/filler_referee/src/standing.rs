//! How a player has fared, and why it went out.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use filler_rules::Seat;
use filler_rules::wire::Crash;
use formats::{Ending, Fault, MoveTimes, PlayerSummary};
use rustix::process::Signal;

/// One player's account.
#[derive(Debug)]
pub struct Standing {
    /// Where it sits.
    pub seat: Seat,
    /// What the transcript calls it: its command, unless a tournament has named it.
    pub name: Vec<u8>,
    command: String,
    /// The signal that it died of, if it is one that École 42's referee remarks on.
    pub crash: Option<Crash>,
    pub(crate) times: MoveTimes,
    /// Until it goes out, a player counts as stopped by the referee.
    pub(crate) ended: Ending,
    pub(crate) fault: Option<Fault>,
    /// What it did wrong, and on which turn.
    pub(crate) errors: Vec<(usize, String)>,
}

impl Standing {
    pub(crate) fn new(seat: Seat, name: &[u8], command: &[u8]) -> Self {
        Self {
            seat,
            name: name.to_vec(),
            command: String::from_utf8_lossy(command).into_owned(),
            crash: None,
            times: MoveTimes::default(),
            ended: Ending::Stopped,
            fault: None,
            errors: Vec::new(),
        }
    }

    /// Records a fault, in place of any that the player has played on after.
    pub(crate) fn blame(&mut self, turn: usize, cause: String) {
        self.errors.push((turn, cause.clone()));
        let turn = turn as u64;
        self.fault = Some(Fault { turn, cause });
    }

    /// Records how a player that went out on `turn` then exited.
    pub(crate) fn note_exit(&mut self, turn: usize, status: ExitStatus) {
        self.crash = crash(status);
        if self.crash.is_some() || self.ended == Ending::Crashed {
            self.errors.push((turn, format!("ended with {status}")));
            if let Some(fault) = self
                .fault
                .as_mut()
                .filter(|fault| fault.turn == turn as u64)
            {
                fault.cause += &format!("; it ended with {status}");
            }
        }
    }

    pub(crate) fn summary(&self, score: u64) -> PlayerSummary {
        let mut summary = PlayerSummary::new(self.command.clone(), score, self.ended, self.times);
        summary.fault = self.fault.clone();
        summary
    }
}

fn crash(status: ExitStatus) -> Option<Crash> {
    match Signal::from_named_raw(status.signal()?)? {
        Signal::SEGV => Some(Crash::Segfault),
        Signal::BUS => Some(Crash::BusError),
        _ => None,
    }
}
