//! The checks of a Filler player, in either school's dialect.

mod allowances;
mod audit;
mod case;
mod causes;
mod diagnosis;
mod examiner;
mod game;
mod overall;
mod position;
mod puzzles;
mod session;
mod shrinking;
mod tasks;

use std::io;

use filler_rules::{Protocol, Seat};
use grid_core::Piece;
use launch::{Moment, cores, side_by_side};

use crate::exam::Exam;
use crate::marks::Credit;
use crate::options::Args;
use crate::outcome::{Outcome, seconds};
use crate::report::Report;
use audit::Audit;
use examiner::{Examiner, Verdict};
use game::MAP00;
use position::Position;
use session::Session;
use tasks::Task;

const FIRST: &str = "first-move";
const END_OF_INPUT: &str = "end-of-input";
const COUNTING: &str = "counting";

pub struct Paper {
    protocol: Protocol,
    /// The wanted ones.
    tasks: Vec<(&'static str, Task)>,
    audit: Option<Audit>,
}

impl Paper {
    pub fn set(args: &Args, protocol: Protocol) -> io::Result<Self> {
        Ok(Self {
            protocol,
            tasks: tasks::wanted(args, protocol),
            audit: args.robots.as_deref().map(Audit::against).transpose()?,
        })
    }

    pub fn names(&self) -> Vec<&str> {
        let audit = self.audit.iter().flat_map(|_| audit::names());
        let opening = [FIRST, END_OF_INPUT, COUNTING].into_iter();
        opening
            .chain(tasks::names())
            .chain(overall::NAMES)
            .chain(audit)
            .collect()
    }

    pub fn examine(&self, exam: &Exam, report: &mut Report) -> io::Result<()> {
        let mut examiner = Examiner::new(exam, self.protocol);
        if let Err(failed) = begin(&mut examiner, report)? {
            report.stop_at(failed);
            return Ok(());
        }
        let mut longest_input = Vec::new();
        for ((name, task), verdict) in self.tasks.iter().zip(self.perform_all(&examiner)?) {
            let Some(verdict) = verdict else {
                report.add(name, Outcome::out_of_time());
                continue;
            };
            let has_missed = verdict
                .as_ref()
                .is_err_and(|case| case.symptom.is_a_timeout());
            // The copies beside it, or something else on the machine, may have been to blame.
            let verdict = if has_missed {
                task.perform(&examiner, Moment::now() + exam.budget())?
            } else {
                verdict
            };
            let (credit, outcome) = match verdict {
                Ok(played) => {
                    let (credit, outcome) = task.judge(&played, has_missed);
                    longest_input = std::cmp::max_by_key(longest_input, played.input, Vec::len);
                    (credit, outcome)
                }
                Err(case) => {
                    examiner.has_hung |= case.symptom.is_a_timeout();
                    let cause = case.cause()?;
                    let outcome = Outcome::Fail(case.failure(cause)?);
                    (Credit::of(&outcome, task.weight()), outcome)
                }
            };
            report.add_with(name, credit, outcome);
        }
        if exam.options.wants(&overall::NAMES) {
            overall::report(&examiner, &longest_input, report);
        }
        self.audit
            .iter()
            .try_for_each(|audit| audit.play(exam, report))
    }

    /// Performs the tasks on every core, each in its share of the time. One that has none gives `None`.
    fn perform_all<'a>(&self, examiner: &Examiner<'a>) -> io::Result<Vec<Option<Verdict<'a>>>> {
        let (exam, end) = (examiner.exam, examiner.exam.after(1.0));
        let verdicts = side_by_side(cores(), &self.tasks, |index, (_, task)| {
            let now = Moment::now();
            if index >= cores() && now + examiner.first_run > end && !exam.is_marked() {
                return Ok(None);
            }
            let waves = (self.tasks.len() - index).div_ceil(cores());
            task.perform(examiner, now + end.since(now) / waves as u32)
                .map(Some)
        });
        verdicts.into_iter().collect()
    }
}

/// The checks that all others rest on. Gives the one whose failure cannot be overlooked, if any.
fn begin(examiner: &mut Examiner, report: &mut Report) -> io::Result<Result<(), &'static str>> {
    let flat = MAP00.opening(examiner.protocol, Seat::One);
    // A flat piece may still fit if it is one column off. This one cannot.
    let upright = flat.but(|it| it.piece = Piece::from_picture("*\n*"));
    let mut session = match open(examiner, FIRST, &flat, report)? {
        Opening::Played(session) => Some(session),
        Opening::Overlooked => None,
        Opening::Failed => return Ok(Err(FIRST)),
    };
    let has_passed = session.is_some();
    if let Some(session) = session.take() {
        report.add(END_OF_INPUT, examiner.end_of_input(*session));
    }
    let options = examiner.exam.options;
    if !has_passed || options.wants(&[COUNTING]) || options.wants(&overall::NAMES) {
        session = match open(examiner, COUNTING, &upright, report)? {
            Opening::Played(session) => Some(session),
            Opening::Overlooked => examiner.one_turn(&upright)?.ok(),
            Opening::Failed => None,
        };
        match session {
            None => return Ok(Err(if has_passed { COUNTING } else { FIRST })),
            Some(session) if !has_passed => {
                report.add(END_OF_INPUT, examiner.end_of_input(*session))
            }
            Some(_) => {}
        }
    }
    Ok(Ok(()))
}

enum Opening {
    Played(Box<Session>),
    /// It failed, and the examiner now allows for the cause.
    Overlooked,
    Failed,
}

fn open(
    examiner: &mut Examiner,
    check: &str,
    position: &Position,
    report: &mut Report,
) -> io::Result<Opening> {
    let mut turn = examiner.one_turn(position)?;
    let has_missed = turn.as_ref().is_err_and(|case| case.symptom.is_a_timeout());
    if has_missed {
        turn = examiner.one_turn(position)?;
    }
    match turn {
        Ok(session) => {
            examiner.first_run = session.last_time;
            let line = match check {
                FIRST => format!(
                    "a legal move, flushed and alone on stdout, in {}",
                    seconds(session.last_time)
                ),
                _ => "rows and columns count from 0".into(),
            };
            report.add(check, tasks::passed(line, has_missed));
            Ok(Opening::Played(session))
        }
        Err(case) => {
            let cause = case.cause()?;
            let allowances = examiner.allowances.with(&cause, &case);
            report.add(check, Outcome::Fail(case.failure(cause)?));
            examiner.allowances = allowances.unwrap_or_default();
            Ok(allowances.map_or(Opening::Failed, |_| Opening::Overlooked))
        }
    }
}
