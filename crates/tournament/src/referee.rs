//! Running a referee for one game.

use std::io::{self, Write};
use std::os::fd::BorrowedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use result_line::{Ending, GameSummary};
use supervisor::{Account, Brief, End};

use crate::capture::{last_words, output_of, spawn};
use crate::error::GameError;
use crate::fixture::{Fixture, shell_name};

/// The time for a referee that is told to stop to end its bots.
const GRACE: Duration = Duration::from_millis(700);

/// What came of running a referee.
pub(crate) enum Attempt {
    /// The tournament is ending.
    Stopped,
    Ended {
        outcome: Outcome,
        /// One for each seat.
        accounts: Vec<Account>,
        /// Whether the referee or a bot was killed from outside.
        was_disturbed: bool,
    },
}

pub(crate) enum Outcome {
    Played(GameSummary),
    /// The bot in this seat never took it, for this reason.
    EmptySeat(usize, String),
    Failed(String),
}

pub(crate) struct Referee<'a> {
    pub fixture: &'a Fixture,
    pub map: &'a str,
    pub brief: &'a Brief,
    /// Where to write the game, if it is to be kept.
    pub record: Option<&'a Path>,
}

impl Referee<'_> {
    /// Plays the game, or stops as soon as one of `stops` is ready.
    pub fn run(&self, stops: &[BorrowedFd]) -> Result<Attempt, GameError> {
        let program = child_process::sibling(self.fixture.game.referee);
        let mut child = spawn(&mut self.command(&program)?)
            .map_err(|error| GameError::NoReferee(shell_name(&program), error))?;
        if let Some(mut stdin) = child.take_stdin() {
            // A referee that refuses its flags leaves the map unread, and then says why.
            let _ = stdin.write_all(self.map.as_bytes());
        }
        let Some([stdout, stderr]) = output_of(&mut child, stops)? else {
            child.terminate();
            child.finish(Instant::now() + GRACE);
            return Ok(Attempt::Stopped);
        };
        let status = child.finish(Instant::now());
        let seats = 0..self.fixture.seats.len();
        let account = |seat| self.brief.take_account(seat).unwrap_or_default();
        let accounts = Vec::from_iter(seats.clone().map(account));
        let outcome = self.outcome(&stdout, &stderr, &accounts);
        let went_out = |seat: usize| match &outcome {
            Outcome::Played(result) => result.players[seat].ended == Ending::Crashed,
            Outcome::EmptySeat(empty, _) => seat == *empty,
            Outcome::Failed(_) => false,
        };
        let was_killed = |seat: usize| went_out(seat) && accounts[seat].end.came_from_outside();
        Ok(Attempt::Ended {
            was_disturbed: status.is_none_or(|status| status.signal().is_some())
                || seats.clone().any(was_killed),
            outcome,
            accounts,
        })
    }

    fn command(&self, program: &Path) -> io::Result<Command> {
        let mut command = Command::new(program);
        command
            .arg("--json")
            .args(self.fixture.arguments(Some("-")));
        if let Some(record) = self.record {
            command.arg("--record").arg(record);
        }
        command.stdin(Stdio::piped());
        self.brief.give_to(&mut command)?;
        Ok(command)
    }

    fn outcome(&self, stdout: &[u8], stderr: &[u8], accounts: &[Account]) -> Outcome {
        let not_started =
            accounts
                .iter()
                .enumerate()
                .find_map(|(seat, account)| match &account.end {
                    End::CannotStart(cause) => Some((seat, cause.clone())),
                    _ => None,
                });
        let never_connected = || empty_seat(stderr).filter(|&(seat, _)| seat < accounts.len());
        let parsed = String::from_utf8_lossy(stdout).parse::<GameSummary>();
        match (not_started, parsed) {
            (Some((seat, cause)), _) => Outcome::EmptySeat(seat, cause),
            (_, Ok(result)) if result.players.len() == accounts.len() => Outcome::Played(result),
            (_, Ok(result)) => Outcome::Failed(format!("it had {} players", result.players.len())),
            (_, Err(error)) if stdout.starts_with(b"{") => Outcome::Failed(error.to_string()),
            _ => match (never_connected(), last_words(stderr)) {
                (Some((seat, cause)), _) => Outcome::EmptySeat(seat, cause),
                (_, Some(words)) => Outcome::Failed(words),
                _ => Outcome::Failed("the referee ended without a word".to_owned()),
            },
        }
    }
}

/// Reads the last line of `bomb_server` when a bot that it launched never connected.
fn empty_seat(stderr: &[u8]) -> Option<(usize, String)> {
    let stderr = String::from_utf8_lossy(stderr);
    let complaint = stderr.lines().last()?.strip_prefix("bomb_server: seat ")?;
    let (seat, cause) = complaint.split_once(": ")?;
    Some((seat.parse().ok()?, cause.to_owned()))
}
