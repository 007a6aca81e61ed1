//! The checks of a fillit solver, against the answers of ours.

mod causes;
mod checks;
mod judge;
mod puzzles;
mod runs;
mod sitting;
mod trial;

use std::io;
use std::time::Duration;

use launch::Moment;

use crate::exam::Exam;
use crate::marks::Credit;
use crate::options::Args;
use crate::outcome::{Outcome, seconds};
use crate::report::Report;
use checks::Check;
use puzzles::{Puzzle, Shapes};
use runs::{Answers, Run};
use sitting::{MOST_SLOW, Sitting, sit_all};
use trial::{Attempt, Solver, Trial};

const FIRST: &str = "answer";
const SPEED: &str = "speed";
/// The sizes that are timed. Those between are too tight for most solvers.
const TIMED_PIECES: [usize; 8] = [4, 8, 10, 12, 14, 18, 22, 26];

pub struct Paper {
    first: Check,
    valid: Vec<Check>,
    bad: Vec<Check>,
    timed: Vec<Puzzle>,
    answers: Answers,
}

impl Paper {
    pub fn set(args: &Args) -> io::Result<Self> {
        let all_shapes = ["fillit", "--pieces", "19", "--shapes", "19", "--seed", "1"];
        let shapes = Shapes::of(&Run::ours("mapgen", &all_shapes, "")?.stdout);
        let random = &mut args.random();
        Ok(Self {
            first: checks::first(FIRST),
            valid: checks::valid_files(args, &shapes),
            bad: checks::bad_input(args)?,
            timed: TIMED_PIECES
                .map(|pieces| shapes.random(pieces, random))
                .into(),
            answers: Answers::default(),
        })
    }

    pub fn names(&self) -> Vec<&str> {
        let checks = self
            .valid
            .iter()
            .chain(&self.bad)
            .map(|it| it.name.as_str());
        [FIRST].into_iter().chain(checks).chain([SPEED]).collect()
    }

    pub fn examine(&self, exam: &Exam, report: &mut Report) -> io::Result<()> {
        let mut solver = Solver {
            exam,
            answers: &self.answers,
            first_run: Duration::ZERO,
            has_hung: false,
        };
        let first = Sitting::alone(&self.first, &mut solver)?;
        solver.first_run = first.slowest();
        first.report(solver, report)?;
        // A solver that hangs on anything would have every check wait out its limit.
        let hangs_on =
            |trial| Ok::<_, io::Error>(solver.has_hung && solver.glance_at(&trial)?.is_none());
        let never_solves = hangs_on(Trial::Valid(self.timed[0].clone()))?;
        if never_solves && hangs_on(checks::plainly_bad())? {
            report.stop_at(FIRST);
            return Ok(());
        }
        let is_wanted = |check: &&Check| exam.options.wants(&[&check.name]);
        let mut valid = Vec::from_iter(self.valid.iter().filter(is_wanted));
        if never_solves {
            valid
                .drain(..)
                .for_each(|check| report.add(&check.name, Outcome::blocked_by(FIRST)));
        }

        let wanted = valid
            .iter()
            .copied()
            .chain(self.bad.iter().filter(is_wanted));
        let mut sittings = sit_all(solver, wanted)?;
        let (valid, bad) = sittings.split_at_mut(valid.len());
        for sitting in valid.iter_mut() {
            sitting.complete(&mut solver)?;
            sitting.report(solver, report)?;
        }
        for sitting in bad.iter_mut() {
            sitting.complete(&mut solver)?;
        }
        let puzzles = Vec::from_iter(valid.iter().chain([&first]).flat_map(Sitting::attempts));
        let packs = puzzles.iter().any(|it| it.is_a_packing());
        // `echo error` refuses every bad file, and `true` solves none of them.
        let refuses_most =
            4 * puzzles.iter().filter(|it| it.is_a_refusal()).count() > 3 * puzzles.len();
        let says_error = bad.iter().any(Sitting::has_said_error);
        if refuses_most || !packs && !says_error {
            let failed = [&first]
                .into_iter()
                .chain(&*valid)
                .find(|it| it.has_failed());
            report.stop_at(failed.map_or(FIRST, Sitting::name));
            return Ok(());
        }
        bad.iter()
            .try_for_each(|sitting| sitting.report(solver, report))?;
        match exam.options.wants(&[SPEED]) {
            true if packs => return self.speed(solver, report),
            true => report.add(SPEED, Outcome::blocked_by(FIRST)),
            false => {}
        }
        Ok(())
    }

    /// Times one puzzle after another, with nothing else running, until too many are slow.
    fn speed(&self, solver: Solver, report: &mut Report) -> io::Result<()> {
        let mut table = String::from("\npieces        yours       ours");
        let (mut solved, mut wrong, mut failure, mut slow) = (0, 0, None, 0);
        for puzzle in &self.timed {
            let is_late = Moment::now() + solver.first_run > solver.exam.after(1.0);
            if slow == MOST_SLOW || is_late && !solver.exam.is_marked() {
                break;
            }
            let attempt = solver.solve(puzzle)?;
            let yours = match &attempt {
                Attempt::Slow => {
                    slow += 1;
                    format!("over {}", seconds(solver.patience()))
                }
                Attempt::Wrong(fault) if attempt.spoils() > 0.0 => {
                    failure.get_or_insert((puzzle, fault.clone()));
                    wrong += 1;
                    continue;
                }
                Attempt::Wrong(fault) => {
                    solved += 1;
                    seconds(fault.time)
                }
                Attempt::Right(time) => {
                    solved += 1;
                    seconds(*time)
                }
            };
            let ours = seconds(self.answers.to(puzzle)?.time);
            table += &format!("\n{:>6} {yours:>12} {ours:>10}", puzzle.0.len());
        }
        // A wrong answer is paid for as such, and says nothing of speed.
        let inputs = (self.timed.len() - wrong).max(1) as f64;
        let credit = Credit {
            inputs,
            spoilt: 0.0,
            missed: inputs - f64::from(solved),
        };
        let outcome = match failure {
            Some((puzzle, fault)) => Outcome::Fail(solver.shrink(puzzle.clone(), fault.failure)?),
            None if slow > 0 => Outcome::Warn(format!(
                "slow on a random puzzle, which is no failure{table}"
            )),
            None => Outcome::Pass(format!(
                "a random puzzle of each size that there was time for{table}"
            )),
        };
        report.add_with(SPEED, credit, outcome);
        Ok(())
    }
}
