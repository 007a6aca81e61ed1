//! One input, tried on the solver, and made smaller if it fails.

use std::io;
use std::path::Path;
use std::time::Duration;

use launch::Moment;

use super::causes::{HANG, NOT_MOVED, UNSTEADY};
use super::judge::{self, Fault};
use super::puzzles::Puzzle;
use super::runs::{Run, file_of};
use crate::exam::Exam;
use crate::outcome::{Failure, Repeat};

/// A puzzle of no more pieces than this takes no search, so a solver that is slow on it has hung.
const TINY: usize = 2;
/// A failure that comes and goes is unlikely to come this many more times in a row.
const RERUNS: usize = 3;
const SHRINKING_TIME: Duration = Duration::from_secs(5);

pub enum Trial {
    Valid(Puzzle),
    Invalid {
        text: String,
        description: String,
    },
    /// A name that is no file, and what it is.
    Unreadable(&'static str, &'static str),
    /// This many copies of a valid file.
    WrongCall(usize, Puzzle),
}

pub enum Finding {
    Right { time: Duration },
    Slow,
    Wrong(Failure),
}

#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub exam: &'a Exam,
    /// What it took for one piece, which is added to every limit.
    pub first_run: Duration,
}

impl Solver<'_> {
    /// The time for a puzzle that takes a search.
    pub fn patience(self) -> Duration {
        self.first_run + self.exam.options.budget / 8
    }

    /// The time for an input that takes none.
    fn limit(self) -> Duration {
        self.first_run + self.exam.options.time
    }

    pub fn attempt(self, trial: &Trial) -> io::Result<Finding> {
        let (exam, limit) = (self.exam, self.limit());
        Ok(match trial {
            Trial::Valid(puzzle) => self.solve(puzzle)?,
            Trial::Invalid { text, description } => {
                let run = Run::on(exam, text, limit)?;
                let fault = judge::refusal(&format!("a file with {description}"), &run);
                finding(fault, &run, text, Repeat::Files(1))
            }
            Trial::Unreadable(name, description) => {
                let run = Run::with(exam, &[Path::new(name)], limit)?;
                finding(
                    judge::refusal(description, &run),
                    &run,
                    "",
                    Repeat::Argument(name),
                )
            }
            Trial::WrongCall(count, puzzle) => {
                let file = file_of(&puzzle.text())?;
                let run = Run::with(exam, &vec![file.path(); *count], limit)?;
                finding(
                    judge::usage(&run),
                    &run,
                    &puzzle.text(),
                    Repeat::Files(*count),
                )
            }
        })
    }

    pub fn solve(self, puzzle: &Puzzle) -> io::Result<Finding> {
        let (text, is_tiny) = (puzzle.text(), puzzle.0.len() <= TINY);
        let limit = if is_tiny {
            self.limit()
        } else {
            self.patience()
        };
        let run = Run::on(self.exam, &text, limit)?;
        let fault = match (run.is_out_of_time(), is_tiny) {
            (true, false) => return Ok(Finding::Slow),
            (true, true) => Some((HANG, run.summary())),
            (false, _) => judge::answer(puzzle, &run, &our_answer(puzzle)?.stdout),
        };
        Ok(finding(fault, &run, &text, Repeat::Files(1)))
    }

    /// Drops pieces for as long as the solver fails in the same way.
    pub fn shrink(self, mut puzzle: Puzzle, mut failure: Failure) -> io::Result<Failure> {
        if failure.cause == HANG {
            return Ok(failure);
        }
        let deadline = Moment::now() + SHRINKING_TIME + 4 * self.first_run;
        for _ in 0..RERUNS {
            if let Finding::Right { .. } = self.solve(&puzzle)? {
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
            if let Finding::Wrong(again) = self.solve(&smaller)?
                && again.cause == failure.cause
            {
                // A piece that had to stay before may be able to go now.
                index = smaller.0.len();
                (puzzle, failure) = (smaller, again);
            }
        }
        if puzzle.tidied().text() != puzzle.text() {
            match self.solve(&puzzle.tidied())? {
                Finding::Right { .. } => failure.cause = NOT_MOVED,
                Finding::Wrong(again) if again.cause == failure.cause => failure = again,
                _ => {}
            }
        }
        Ok(failure)
    }
}

pub fn our_answer(puzzle: &Puzzle) -> io::Result<Run> {
    Run::ours("fillit", &["-"], &puzzle.text())
}

fn finding(fault: Option<Fault>, run: &Run, input: &str, repeat: Repeat) -> Finding {
    match fault {
        Some((cause, seen)) => Finding::Wrong(cause.because(seen, input.as_bytes(), repeat)),
        None => Finding::Right { time: run.time },
    }
}
