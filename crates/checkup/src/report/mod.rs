//! Takes down the checks of one program as they end.

mod evidence;
mod lines;
mod results;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use cli::{colour_allowed, print};

use crate::exam::Exam;
use crate::marks::Credit;
use crate::outcome::Outcome;
use evidence::Inputs;
pub use results::{Check, Evidence, Finding, Results, Status};

/// The line that stands for all the checks that could not run.
pub const THE_REST: &str = "the-rest";

pub struct Report<'a> {
    exam: &'a Exam<'a>,
    inputs: Inputs<'a>,
    checks: Vec<Check>,
    is_printed: bool,
    trouble: Option<io::Error>,
}

impl<'a> Report<'a> {
    /// For stdout. What an earlier run saved for the wanted ones of these `checks` is removed.
    pub fn printed(exam: &'a Exam, checks: &[&str]) -> Self {
        let report = Self {
            is_printed: true,
            ..Self::kept(exam, exam.options.save().to_owned())
        };
        let wanted = checks.iter().filter(|&name| exam.options.wants(&[name]));
        wanted.for_each(|name| report.inputs.remove(name));
        report
    }

    /// One that prints nothing, and saves its inputs in `folder`.
    pub fn kept(exam: &'a Exam, folder: PathBuf) -> Self {
        Self {
            exam,
            inputs: Inputs { exam, folder },
            checks: Vec::new(),
            is_printed: false,
            trouble: None,
        }
    }

    /// Adds a check that counts as one input.
    pub fn add(&mut self, name: &str, outcome: Outcome) {
        self.add_with(name, Credit::of(&outcome, 1.0), outcome);
    }

    pub fn add_with(&mut self, name: &str, credit: Credit, outcome: Outcome) {
        self.inputs.remove(name);
        let (status, message, evidence) = match outcome {
            Outcome::Pass(message) => (Status::Pass, message, None),
            Outcome::Warn(message) => (Status::Warn, message, None),
            Outcome::Skip(message) => (Status::Skip, message, None),
            Outcome::Fail(failure) => (
                Status::Fail,
                failure.cause.words.to_string(),
                Some(self.inputs.evidence(name, failure)),
            ),
        };
        let check = Check {
            name: name.into(),
            status,
            message,
            evidence,
            credit,
        };
        if self.is_printed && !self.exam.options.json {
            let in_colour = io::stdout().is_terminal() && colour_allowed();
            self.trouble = print(lines::of_check(&check, &self.checks, in_colour)).err();
        }
        self.checks.push(check);
    }

    /// Says in one line that the other checks cannot run.
    pub fn stop_at(&mut self, failed: &str) {
        self.add(THE_REST, Outcome::blocked_by(failed));
    }

    pub fn finish(self) -> io::Result<Results> {
        let results = Results {
            kind: self.exam.options.kind,
            command: self.exam.program.name.clone(),
            took: self.exam.start.elapsed(),
            checks: self.checks,
        };
        match self.trouble {
            Some(error) => return Err(error),
            None if !self.is_printed => {}
            None if self.exam.options.json => print(results.json(())?)?,
            None => print(lines::summary(&results))?,
        }
        Ok(results)
    }
}
