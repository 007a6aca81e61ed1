//! What all the checks of one program share: the program, the options and the time that is left.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fmt, io};

use entrant::Lease;
use formats::Limits;
use launch::{Launch, Moment, Pipes, StartError, missing_sibling, sibling};

use crate::options::Args;
use crate::process::Process;
use crate::program::Program;

/// A mark should not depend on the time, so in a class the budget only ends what would take hours.
const BUDGETS_IN_A_CLASS: u32 = 10;

pub struct Exam<'a> {
    pub options: &'a Args,
    pub program: Program,
    pub start: Moment,
}

/// Why the program does not start, where that is its own fault and not the machine's.
#[derive(Debug)]
pub struct CannotStart(pub String);

impl<'a> Exam<'a> {
    pub fn new(options: &'a Args, program: Program) -> Self {
        Self {
            options,
            program,
            start: Moment::now(),
        }
    }

    /// The terms of one run, with a fresh view of the program's folder if it has one.
    pub fn lease(&self) -> io::Result<Lease> {
        self.program.entrant.lease(Limits {
            memory_kib: Some(self.options.memory * 1024),
            cpu_ms: None,
        })
    }

    /// Starts the program as a tournament would, with these `files` as its arguments.
    pub fn launch(&self, lease: Lease, files: &[&Path]) -> io::Result<Process> {
        self.launch_with(lease, files, |command| Launch::new(command, Pipes::Packets))
    }

    pub fn launch_with(
        &self,
        lease: Lease,
        files: &[&Path],
        how: impl FnOnce(Command) -> Launch<'static>,
    ) -> io::Result<Process> {
        let folder = lease.terms.folder.as_deref();
        let command = self.program.command_with(files, folder);
        let words =
            |cause: &dyn fmt::Display| format!("cannot start {}: {cause}", self.program.line);
        match how(command).under(Some(&lease.terms)).start() {
            Ok(started) => Process::new(started, Some(lease)),
            Err(StartError::Program(cause)) => Err(io::Error::other(CannotStart(words(&cause)))),
            Err(StartError::Machine(error)) => Err(io::Error::other(words(&error))),
        }
    }

    /// Whether it is for a mark, so that no check may be left out for want of time.
    pub fn is_marked(&self) -> bool {
        self.options.entrants.is_some()
    }

    /// About how long all its checks may take.
    pub fn budget(&self) -> Duration {
        self.options.budget
            * if self.is_marked() {
                BUDGETS_IN_A_CLASS
            } else {
                1
            }
    }

    /// When this share of the budget is spent.
    pub fn after(&self, share: f64) -> Moment {
        self.start + self.budget().mul_f64(share)
    }
}

impl fmt::Display for CannotStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for CannotStart {}

/// Starts another of gridarena's programs, once `prepare` has given it its arguments.
pub fn launch_ours(
    name: &str,
    prepare: impl FnOnce(&mut Command) -> io::Result<()>,
) -> io::Result<Process> {
    let mut command = Command::new(sibling(name));
    prepare(&mut command)?;
    let started = Launch::new(command, Pipes::Plain).start();
    Process::new(
        started.map_err(|error| io::Error::other(missing_sibling(name, error)))?,
        None,
    )
}
