//! Finds the faults of a Filler player, a Bomb bot or a fillit, names their causes, and marks a class.

mod bomb;
mod class;
mod ending;
mod exam;
mod fairness;
mod filler;
mod fillit;
mod marks;
mod options;
mod outcome;
mod paper;
mod process;
mod program;
mod progress;
mod report;

use std::os::fd::{AsFd, BorrowedFd};
use std::process::ExitCode;
use std::time::Duration;

use launch::Interrupts;

use exam::Exam;
pub use options::Args;
use paper::Paper;
use program::Program;
use report::Report;

const NAME: &str = env!("CARGO_PKG_NAME");

/// Does what the command line asks. The status 1 means that a check failed, so an error has 2.
pub fn run(args: Args) -> Result<ExitCode, cli::Error> {
    Ok(status(&args).unwrap_or_else(|error| {
        cli::report(NAME, error);
        ExitCode::from(2)
    }))
}

fn status(args: &Args) -> Result<ExitCode, cli::Error> {
    let interrupts = Interrupts::watch(Duration::ZERO)?;
    let paper = Paper::set(args)?;
    match &args.entrants {
        Some(folder) => {
            class::mark(args, &paper, folder, interrupts.as_fd()).map(|()| ExitCode::SUCCESS)
        }
        None => check_one(args, &paper, interrupts.as_fd()),
    }
}

fn check_one(args: &Args, paper: &Paper, stop: BorrowedFd) -> Result<ExitCode, cli::Error> {
    let exam = Exam::new(args, Program::named(args, stop)?);
    let mut report = Report::printed(&exam, &paper.names());
    paper.examine(&exam, &mut report)?;
    Ok(u8::from(!report.finish()?.passed()).into())
}
