//! One input, tried on the solver, and made smaller if it fails.

use std::io;
use std::time::Duration;

use launch::Moment;

use super::causes::*;
use super::judge::{self, Fault};
use super::puzzles::Puzzle;
use super::runs::{Answers, Run};
use crate::exam::Exam;
use crate::outcome::{Cause, Failure, Repeat};

/// A puzzle of no more pieces than this takes no search, so a solver that is slow on it has hung.
const TINY: usize = 2;
/// A failure that comes and goes is unlikely to come this many more times in a row.
const RERUNS: usize = 3;
const SHRINKING_TIME: Duration = Duration::from_secs(5);
/// Ample for an input that takes no search. It is the limit wherever a timeout is not the last word.
const GLANCE: Duration = Duration::from_secs(1);
/// What a puzzle loses for a packing of its pieces that is not the one wanted.
const OTHER_PACKING: f64 = 0.75;

pub enum Trial {
    Valid(Puzzle),
    Invalid {
        text: String,
        description: String,
        /// The finding for a solver that accepts it.
        rule: &'static str,
    },
    /// A name that is no file, and what it is.
    Unreadable(&'static str, &'static str),
    /// This many copies of a valid file.
    WrongCall(usize, Puzzle),
}

pub enum Attempt {
    Right(Duration),
    Slow,
    Wrong(Mistake),
}

#[derive(Clone)]
pub struct Mistake {
    pub failure: Failure,
    pub time: Duration,
    is_out_of_time: bool,
    has_said_error: bool,
}

#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub exam: &'a Exam<'a>,
    pub answers: &'a Answers,
    /// What it took for one piece, which is added to every limit.
    pub first_run: Duration,
    /// Whether it has been waited for in vain for the whole of `--time`, which is done only once.
    pub has_hung: bool,
}

impl Attempt {
    fn of(fault: Option<Fault>, run: &Run, input: &str, repeat: Repeat) -> Self {
        fault.map_or(Self::Right(run.time), |(cause, seen)| {
            Self::Wrong(Mistake {
                failure: cause.because(seen, input.as_bytes(), repeat),
                time: run.time,
                is_out_of_time: run.is_out_of_time(),
                has_said_error: judge::says_error(run),
            })
        })
    }

    /// How long it took, if it ended by itself.
    pub fn time(&self) -> Option<Duration> {
        match self {
            Self::Right(time) => Some(*time),
            Self::Slow => None,
            Self::Wrong(it) => (!it.is_out_of_time).then_some(it.time),
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time().is_none()
    }

    /// How much of its input's credit it loses. A slip of form is paid for apart, and once.
    pub fn spoils(&self) -> f64 {
        let of_form = [
            LAYOUT,
            SYMBOLS,
            STRAY,
            ERROR_STREAM,
            ERROR_TEXT,
            ERROR_LAYOUT,
            CRASH_AT_EXIT,
        ];
        match self.cause() {
            None => 0.0,
            Some(cause) if of_form.contains(cause) => 0.0,
            Some(cause) if [TOO_LARGE, ORDER, LETTERS].contains(cause) => OTHER_PACKING,
            Some(_) => 1.0,
        }
    }

    /// For a puzzle.
    pub fn is_a_packing(&self) -> bool {
        !self.is_out_of_time() && self.spoils() < 1.0
    }

    /// For a puzzle.
    pub fn is_a_refusal(&self) -> bool {
        self.cause() == Some(&REFUSES)
    }

    /// For a bad input.
    pub fn has_said_error(&self) -> bool {
        matches!(self, Self::Right(_)) || matches!(self, Self::Wrong(it) if it.has_said_error)
    }

    fn cause(&self) -> Option<&Cause> {
        match self {
            Self::Wrong(mistake) => Some(&mistake.failure.cause),
            _ => None,
        }
    }
}

impl Solver<'_> {
    /// The time for a puzzle that takes a search.
    pub fn patience(self) -> Duration {
        self.first_run + self.exam.options.budget / 8
    }

    /// An attempt in haste, which gives `None` if that is not enough.
    pub fn glance_at(self, trial: &Trial) -> io::Result<Option<Attempt>> {
        let attempt = self.attempt_within(trial, self.limit(trial).min(self.glance()))?;
        Ok(Some(attempt).filter(|it| !it.is_out_of_time()))
    }

    pub fn attempt(self, trial: &Trial) -> io::Result<Attempt> {
        self.attempt_within(trial, self.limit(trial))
    }

    pub fn solve(self, puzzle: &Puzzle) -> io::Result<Attempt> {
        self.attempt(&Trial::Valid(puzzle.clone()))
    }

    fn glance(self) -> Duration {
        2 * self.first_run + GLANCE
    }

    fn limit(self, trial: &Trial) -> Duration {
        let whole = self.first_run + self.exam.options.time;
        match trial {
            Trial::Valid(puzzle) if puzzle.0.len() > TINY => self.patience(),
            _ if self.has_hung => whole.min(self.glance()),
            _ => whole,
        }
    }

    fn attempt_within(self, trial: &Trial, limit: Duration) -> io::Result<Attempt> {
        let exam = self.exam;
        Ok(match trial {
            Trial::Valid(puzzle) => {
                let run = Run::on(exam, &puzzle.text(), 1, limit)?;
                let fault = match run.is_out_of_time() {
                    true if puzzle.0.len() > TINY => return Ok(Attempt::Slow),
                    true => Some((HANG, run.summary())),
                    false => judge::answer(puzzle, &run, &self.answers.to(puzzle)?.stdout),
                };
                Attempt::of(fault, &run, &puzzle.text(), Repeat::Files(1))
            }
            Trial::Invalid {
                text,
                description,
                rule,
            } => {
                let run = Run::on(exam, text, 1, limit)?;
                let fault = judge::refusal(&format!("a file with {description}"), rule, &run);
                Attempt::of(fault, &run, text, Repeat::Files(1))
            }
            Trial::Unreadable(name, description) => {
                let run = Run::with(exam, name, limit)?;
                let fault = judge::refusal(description, "accepts-no-pieces", &run);
                Attempt::of(fault, &run, "", Repeat::Argument(name))
            }
            Trial::WrongCall(count, puzzle) => {
                let run = Run::on(exam, &puzzle.text(), *count, limit)?;
                Attempt::of(
                    judge::usage(&run),
                    &run,
                    &puzzle.text(),
                    Repeat::Files(*count),
                )
            }
        })
    }

    /// Drops pieces for as long as the solver fails in the same way.
    pub fn shrink(self, mut puzzle: Puzzle, mut failure: Failure) -> io::Result<Failure> {
        if failure.cause == HANG {
            return Ok(failure);
        }
        let deadline = Moment::now() + SHRINKING_TIME + 4 * self.first_run;
        for _ in 0..RERUNS {
            if let Attempt::Right(_) = self.solve(&puzzle)? {
                return Ok(Failure {
                    cause: UNSTEADY,
                    ..failure
                });
            }
        }
        let mut index = puzzle.0.len();
        while index > 0 && puzzle.0.len() > 1 && Moment::now() < deadline {
            index -= 1;
            let smaller = puzzle.without(index);
            // With a piece less, an easy puzzle can be a hard one.
            let Some(attempt) = self.glance_at(&Trial::Valid(smaller.clone()))? else {
                break;
            };
            if let Attempt::Wrong(Mistake { failure: again, .. }) = attempt
                && again.cause == failure.cause
            {
                // A piece that had to stay before may be able to go now.
                index = smaller.0.len();
                (puzzle, failure) = (smaller, again);
            }
        }
        if puzzle.tidied().text() != puzzle.text() {
            match self.solve(&puzzle.tidied())? {
                Attempt::Wrong(again) if again.failure.cause == failure.cause => {
                    failure = again.failure
                }
                // A slip of form that is left over is another check's business.
                tidy if tidy.is_a_packing() && tidy.spoils() == 0.0 => failure.cause = NOT_MOVED,
                _ => {}
            }
        }
        Ok(failure)
    }
}
