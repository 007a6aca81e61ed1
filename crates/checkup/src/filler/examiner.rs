//! Puts a player through positions and games.

use std::io;
use std::mem;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use filler_rules::{Protocol, Seat};
use launch::Moment;

use super::allowances::Allowances;
use super::case::Case;
use super::causes::{CRASH_AT_END, STAYS};
use super::game::Game;
use super::position::Position;
use super::session::{Session, Symptom};
use crate::exam::Exam;
use crate::outcome::{Outcome, Repeat};

/// What a pipe holds. 01-edu's engine never empties a player's stderr.
const STDERR_ROOM: usize = 64 * 1024;
/// Several experiments may end in silence, so each is kept shorter than a move.
const EXPERIMENT_TIME: Duration = Duration::from_secs(2);
/// The same on the largest map, and for a player whose pace is not known yet.
const SLOW_EXPERIMENT_TIME: Duration = Duration::from_secs(5);

pub struct Examiner<'a> {
    pub exam: &'a Exam<'a>,
    pub protocol: Protocol,
    pub allowances: Allowances,
    /// The time for a first reply to the plainest position.
    pub first_run: Duration,
    /// Whether it has twice been waited for in vain for the whole of `--time`, which is enough.
    pub has_hung: bool,
    /// The most memory that a run of it held.
    pub peak_kib: AtomicU64,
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

pub type Verdict<'a> = Result<Played, Box<Case<'a>>>;

impl<'a> Examiner<'a> {
    pub fn new(exam: &'a Exam, protocol: Protocol) -> Self {
        Self {
            exam,
            first_run: Duration::ZERO,
            protocol,
            allowances: Allowances::default(),
            has_hung: false,
            peak_kib: AtomicU64::new(0),
            split: OnceLock::new(),
            has_filled_stderr: OnceLock::new(),
        }
    }

    /// Starting a player may be slow, so the positions share a process. A player has a right to be
    /// upset by that, so only what it gets wrong as its first turn is held against it.
    pub fn positions(&self, positions: &[Position], until: Moment) -> io::Result<Verdict<'a>> {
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
                let can_go_on = *seat == position.seat && !self.allowances.restarts;
                if can_go_on && session.ask(position, patience).is_ok() {
                    played.add_turn(session, self.first_run);
                    continue;
                }
                if Moment::now() + self.first_run > until {
                    break;
                }
            }
            let mut session = self.start()?;
            if let Err(symptom) = session.ask(position, self.limit(&session, position)) {
                return Ok(Err(self.case(session, Vec::new(), position, symptom)));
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

    pub fn game(
        &self,
        mut game: Game,
        most_turns: usize,
        until: Moment,
    ) -> io::Result<Verdict<'a>> {
        let mut played = Played::default();
        let (mut session, mut earlier) = (self.start()?, Vec::new());
        // The second turn is the one that shows whether it loops.
        let has_time = |turns: usize, session: &Session| match turns {
            0 => true,
            1 => self.exam.is_marked() || Moment::now() + session.last_time < self.exam.after(1.25),
            _ => Moment::now() + session.last_time < until,
        };
        while played.turns < most_turns
            && has_time(played.turns, &session)
            && let Some(position) = game.next_turn().cloned()
        {
            if self.allowances.restarts && session.turns > 0 {
                self.dismiss(mem::replace(&mut session, self.start()?), &mut played);
                earlier.clear();
            }
            match session.ask(&position, self.limit(&session, &position)) {
                Ok(corner) => game.play(corner),
                Err(symptom) => return Ok(Err(self.case(session, earlier, &position, symptom))),
            }
            earlier.push(position);
            played.add_turn(&session, self.first_run);
        }
        self.dismiss(session, &mut played);
        Ok(Ok(played))
    }

    /// One turn, after which nothing more may be written.
    pub fn one_turn(&self, position: &Position) -> io::Result<Result<Box<Session>, Box<Case<'a>>>> {
        let mut session = self.start()?;
        let reply = session.ask(position, self.limit(&session, position));
        Ok(match reply.and_then(|_| session.expect_no_more()) {
            Ok(()) => Ok(session.into()),
            Err(symptom) => Err(self.case(session, Vec::new(), position, symptom)),
        })
    }

    /// Closes the input of a player that is waiting for its next turn.
    pub fn end_of_input(&self, mut session: Session) -> Outcome {
        let ending = session.process.end();
        ending.judge(STAYS, CRASH_AT_END, session.process.sent(), Repeat::Stdin)
    }

    fn start(&self) -> io::Result<Session> {
        Session::start(self.exam, self.allowances)
    }

    /// The time that it takes to start is not held against its first move.
    fn limit(&self, session: &Session, position: &Position) -> Duration {
        match session.turns {
            _ if self.has_hung => self.experiment_limit(position),
            0 => self.exam.options.time + 2 * self.first_run,
            _ => self.exam.options.time,
        }
    }

    fn experiment_limit(&self, position: &Position) -> Duration {
        let time = self.exam.options.time;
        let is_slow_work = position.is_on_the_largest_map() || self.first_run.is_zero();
        2 * self.first_run
            + if is_slow_work {
                time.min(SLOW_EXPERIMENT_TIME)
            } else {
                time.min(EXPERIMENT_TIME)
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
        self.end(session);
    }

    fn end(&self, mut session: Session) {
        let ending = session.process.end_by(Moment::now());
        self.peak_kib.fetch_max(ending.peak_kib, Ordering::Relaxed);
    }

    fn case(
        &self,
        session: Session,
        earlier: Vec<Position>,
        position: &Position,
        symptom: Symptom,
    ) -> Box<Case<'a>> {
        let input = session.process.sent().to_vec();
        self.end(session);
        Box::new(Case {
            exam: self.exam,
            allowances: self.allowances,
            position: position.clone(),
            symptom,
            input,
            earlier,
            limit: self.experiment_limit(position),
        })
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
