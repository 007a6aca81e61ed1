//! Puts a player through positions and games.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use filler_rules::Seat;
use launch::Moment;

use super::case::Case;
use super::causes::{CRASH_AT_END, STAYS};
use super::game::Game;
use super::position::Position;
use super::session::{Session, Symptom};
use crate::exam::Exam;
use crate::outcome::{Failure, Outcome, Repeat};

/// What a pipe holds. 01-edu's engine never empties a player's stderr.
const STDERR_ROOM: usize = 64 * 1024;
/// Several experiments may end in silence, so each is kept shorter than a move.
const EXPERIMENT_TIME: Duration = Duration::from_secs(5);

pub struct Examiner<'a> {
    pub exam: &'a Exam,
    /// The time for a first reply to the plainest position.
    pub first_run: Duration,
    /// Whether it is worth waiting for the player to exit once its input is closed.
    pub exits: bool,
    /// A reply that came in several writes: how many, and the input.
    pub split: OnceLock<(usize, Vec<u8>)>,
    pub has_filled_stderr: OnceLock<()>,
}

/// How far a player got without a fault.
#[derive(Default)]
pub struct Played {
    pub turns: usize,
    pub slowest: Duration,
    /// All that its last process was sent.
    pub input: Vec<u8>,
}

pub type Verdict = Result<Played, Failure>;

impl<'a> Examiner<'a> {
    pub fn new(exam: &'a Exam) -> Self {
        Self {
            exam,
            first_run: Duration::ZERO,
            exits: false,
            split: OnceLock::new(),
            has_filled_stderr: OnceLock::new(),
        }
    }

    /// Starting a player may be slow, so the positions share a process. A player has a right to be
    /// upset by that, so only what it gets wrong as its first turn is held against it.
    pub fn positions(&self, positions: &[Position], until: Moment) -> io::Result<Verdict> {
        let mut played = Played::default();
        let mut running: Option<(Session, Seat)> = None;
        for position in positions {
            if let Some((session, seat)) = &mut running {
                if Moment::now() + session.last_time > until {
                    break;
                }
                let patience = self
                    .exam
                    .options
                    .time
                    .min(Duration::from_secs(1) + 4 * session.slowest);
                let patience = if position.is_on_the_largest_map() {
                    self.exam.options.time
                } else {
                    patience
                };
                if *seat == position.seat && session.ask(position, patience).is_ok() {
                    played.add_turn(session, self.first_run);
                    continue;
                }
                if Moment::now() + self.first_run > until {
                    break;
                }
            }
            let mut session = Session::start(self.exam)?;
            if let Err(symptom) = session.ask(position, self.limit(&session)) {
                return self.diagnose(session, position, symptom).map(Err);
            }
            played.add_turn(&session, self.first_run);
            if let Some((old, _)) = running.replace((session, position.seat)) {
                self.dismiss(old, &mut played);
            }
        }
        running
            .into_iter()
            .for_each(|(session, _)| self.dismiss(session, &mut played));
        Ok(Ok(played))
    }

    pub fn game(&self, mut game: Game, most_turns: usize, until: Moment) -> io::Result<Verdict> {
        let mut played = Played::default();
        let mut session = Session::start(self.exam)?;
        // The second turn is the one that shows whether it loops.
        let has_time = |session: &Session| {
            let until = if session.turns < 2 {
                self.exam.after(1.25)
            } else {
                until
            };
            session.turns == 0 || Moment::now() + session.last_time < until
        };
        while played.turns < most_turns
            && has_time(&session)
            && let Some(position) = game.next_turn()
        {
            match session.ask(position, self.limit(&session)) {
                Ok(corner) => game.play(corner),
                Err(symptom) => return self.diagnose(session, position, symptom).map(Err),
            }
            played.add_turn(&session, self.first_run);
        }
        self.dismiss(session, &mut played);
        Ok(Ok(played))
    }

    /// One turn, after which nothing more may be written.
    pub fn one_turn(&self, position: &Position) -> io::Result<Result<Session, Failure>> {
        let mut session = Session::start(self.exam)?;
        match session
            .ask(position, self.limit(&session))
            .and_then(|_| session.expect_no_more())
        {
            Ok(()) => Ok(Ok(session)),
            Err(symptom) => self.diagnose(session, position, symptom).map(Err),
        }
    }

    /// Closes the input of a player that is waiting for its next turn.
    pub fn end_of_input(&mut self, mut session: Session) -> Outcome {
        let ending = session.process.end();
        self.exits = ending.status.is_some();
        ending.judge(STAYS, CRASH_AT_END, session.process.sent(), Repeat::Stdin)
    }

    /// Copies that start side by side slow each other down, which is not their fault.
    fn limit(&self, session: &Session) -> Duration {
        self.exam.options.time
            + if session.turns == 0 {
                2 * self.first_run
            } else {
                Duration::ZERO
            }
    }

    fn dismiss(&self, mut session: Session, played: &mut Played) {
        played.input = session.process.sent().to_vec();
        if let Some((writes, position)) = session.split.take() {
            self.split
                .get_or_init(|| (writes, session.first_input(&position)));
        }
        if session.process.stderr_bytes() > STDERR_ROOM {
            self.has_filled_stderr.get_or_init(|| ());
        }
        // A player behind a shell counts in the peak of memory only if that shell gets to reap it.
        if self.exits {
            session.process.end();
        }
    }

    fn diagnose(
        &self,
        session: Session,
        position: &Position,
        symptom: Symptom,
    ) -> io::Result<Failure> {
        let case = Case {
            exam: self.exam,
            position: position.clone(),
            symptom,
            input: session.process.sent().to_vec(),
            turns: session.turns,
            limit: self.exam.options.time.min(EXPERIMENT_TIME) + 2 * self.first_run,
        };
        drop(session);
        case.diagnose()
    }
}

impl Played {
    /// The time that the player takes to start is not held against its first move.
    fn add_turn(&mut self, session: &Session, first_run: Duration) {
        let start = if session.turns == 1 {
            first_run
        } else {
            Duration::ZERO
        };
        self.turns += 1;
        self.slowest = self.slowest.max(session.last_time.saturating_sub(start));
    }
}
