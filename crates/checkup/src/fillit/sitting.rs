//! One solver's attempts at the trials of one check.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use launch::{Moment, cores, side_by_side};
use plain_text::counted;

use super::checks::Check;
use super::trial::{Attempt, Solver, Trial};
use crate::marks::Credit;
use crate::outcome::{Outcome, seconds};
use crate::report::Report;

/// The share of the budget that is not kept for timing.
const SHARE_FOR_CHECKS: f64 = 0.75;
/// The puzzles of a check only grow, so after this many slow ones the others are not tried.
pub const MOST_SLOW: usize = 2;

pub struct Sitting<'a> {
    check: &'a Check,
    /// One for each trial. A timeout is here only if it came when the solver ran alone.
    attempts: Vec<Option<Attempt>>,
    /// Whether a trial ran out of time among others, and was put off with those after it.
    has_stalled: bool,
}

/// Tries the `checks` on every core. They take turns, so that each has had some trials if the time runs out.
pub fn sit_all<'a>(
    solver: Solver,
    checks: impl Iterator<Item = &'a Check>,
) -> io::Result<Vec<Sitting<'a>>> {
    let mut sittings = Vec::from_iter(checks.map(Sitting::new));
    let stalls = Vec::from_iter(sittings.iter().map(|_| AtomicBool::new(false)));
    let trials = |check: usize| &sittings[check].check.trials;
    let jobs_of = |check| (0..trials(check).len()).map(move |trial| (check, trial));
    let mut jobs = Vec::from_iter((0..sittings.len()).flat_map(jobs_of));
    jobs.sort_by_key(|&(check, trial)| 100 * trial / trials(check).len());
    let attempts = side_by_side(cores(), &jobs, |_, &(check, trial)| {
        if stalls[check].load(Ordering::Relaxed) || !has_time(solver, trial) {
            return Ok(None);
        }
        let attempt = solver.glance_at(&trials(check)[trial])?;
        stalls[check].fetch_or(attempt.is_none(), Ordering::Relaxed);
        io::Result::Ok(attempt)
    });
    for ((check, trial), attempt) in jobs.into_iter().zip(attempts) {
        sittings[check].attempts[trial] = attempt?;
    }
    for (sitting, stall) in sittings.iter_mut().zip(stalls) {
        sitting.has_stalled = stall.into_inner();
    }
    Ok(sittings)
}

/// Whether there is time for the trial with this `index` in its check.
fn has_time(solver: Solver, index: usize) -> bool {
    index == 0 && solver.exam.is_marked()
        || Moment::now() + solver.first_run <= solver.exam.after(SHARE_FOR_CHECKS)
}

impl<'a> Sitting<'a> {
    fn new(check: &'a Check) -> Self {
        Self {
            check,
            attempts: check.trials.iter().map(|_| None).collect(),
            has_stalled: false,
        }
    }

    /// The sitting for a check that runs before all others.
    pub fn alone(check: &'a Check, solver: &mut Solver) -> io::Result<Self> {
        let mut sitting = Self::new(check);
        sitting.attempts[0] = solver.glance_at(&check.trials[0])?;
        sitting.has_stalled = true;
        sitting.complete(solver)?;
        Ok(sitting)
    }

    /// Tries what was put off, with nothing else running.
    pub fn complete(&mut self, solver: &mut Solver) -> io::Result<()> {
        let trials = self.check.trials.iter().zip(&mut self.attempts);
        let put_off = trials.filter(|(_, attempt)| self.has_stalled && attempt.is_none());
        let mut slow = 0;
        for (index, (trial, attempt)) in put_off.enumerate() {
            if slow == MOST_SLOW || index > 0 && !has_time(*solver, index) {
                break;
            }
            match attempt.insert(solver.attempt(trial)?) {
                Attempt::Slow => slow += 1,
                hang if hang.is_out_of_time() => {
                    solver.has_hung = true;
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn name(&self) -> &str {
        &self.check.name
    }

    pub fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().flatten()
    }

    /// Whether it refused a file in so many words. A usage message does not count.
    pub fn has_said_error(&self) -> bool {
        let is_of_calls = matches!(self.check.trials.first(), Some(Trial::WrongCall(..)));
        !is_of_calls && self.attempts().any(Attempt::has_said_error)
    }

    pub fn has_failed(&self) -> bool {
        self.attempts().any(|it| matches!(it, Attempt::Wrong(_)))
    }

    /// Of the runs that ended by themselves.
    pub fn slowest(&self) -> Duration {
        self.attempts()
            .filter_map(Attempt::time)
            .max()
            .unwrap_or_default()
    }

    pub fn report(&self, solver: Solver, report: &mut Report) -> io::Result<()> {
        report.add_with(self.name(), self.credit(), self.outcome(solver)?);
        Ok(())
    }

    fn outcome(&self, solver: Solver) -> io::Result<Outcome> {
        let trials = self.check.trials.iter().zip(&self.attempts);
        let faults = trials.filter_map(|(trial, attempt)| match attempt {
            Some(attempt @ Attempt::Wrong(fault)) => Some((trial, attempt.spoils(), fault)),
            _ => None,
        });
        // A slip of form, which every check shows, must not hide a wrong answer.
        if let Some((trial, _, fault)) = faults.min_by_key(|&(_, spoils, _)| spoils == 0.0) {
            return Ok(Outcome::Fail(match trial {
                Trial::Valid(puzzle) => solver.shrink(puzzle.clone(), fault.failure.clone())?,
                _ => fault.failure.clone(),
            }));
        }
        let (tried, planned) = (self.attempts().count(), self.attempts.len());
        let (subject, slow) = (&self.check.subject, self.slow());
        Ok(match tried {
            0 => Outcome::out_of_time(),
            _ if slow > 0 => Outcome::Warn(format!(
                "{subject}: slow, but not wrong; {slow} of {} took over {}",
                counted(tried, "puzzle", "puzzles"),
                seconds(solver.patience())
            )),
            _ if tried < planned => {
                Outcome::Pass(format!("{subject} (time for {tried} of {planned})"))
            }
            _ => Outcome::Pass(subject.clone()),
        })
    }

    /// The trials that were left out after a timeout count as it does. Those that the budget left
    /// out count as the others did.
    fn credit(&self) -> Credit {
        let (tried, planned) = (self.attempts().count() as f64, self.attempts.len() as f64);
        let mut spoilt = self.attempts().map(Attempt::spoils).sum::<f64>();
        let mut missed = self.slow() as f64;
        if self.slow() >= MOST_SLOW {
            missed += planned - tried;
        } else if self.attempts().filter(|it| it.is_out_of_time()).count() > self.slow() {
            spoilt += planned - tried;
        } else {
            [spoilt, missed] = [spoilt, missed].map(|count| count * planned / tried.max(1.0));
        }
        let scale = if self.check.counts_as_one {
            planned
        } else {
            1.0
        };
        Credit {
            inputs: planned / scale,
            spoilt: spoilt / scale,
            missed: missed / scale,
        }
    }

    fn slow(&self) -> usize {
        self.attempts()
            .filter(|it| matches!(it, Attempt::Slow))
            .count()
    }
}
