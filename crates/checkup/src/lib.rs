//! Finds the faults of a Filler player, a Bomb bot or a fillit, and names their causes.

mod bomb;
mod ending;
mod exam;
mod filler;
mod fillit;
mod options;
mod outcome;
mod process;
mod program;
mod report;

use std::process::ExitCode;
use std::time::Duration;

use filler_rules::Protocol;
use formats::{Game, Kind};
use launch::Interrupts;

use exam::Exam;
pub use options::Args;
use report::Report;

/// Does what the command line asks. The status 1 means that a check failed, so an error has 2.
pub fn run(args: Args) -> Result<ExitCode, cli::Error> {
    Ok(ExitCode::from(all_pass(args).map_or_else(
        |error| {
            cli::report("checkup", error);
            2
        },
        |passed| u8::from(!passed),
    )))
}

fn all_pass(args: Args) -> Result<bool, cli::Error> {
    let interrupts = Interrupts::watch(Duration::ZERO)?;
    let exam = Exam::new(args, &interrupts)?;
    let mut report = Report::new(&exam);
    match exam.options.kind {
        Kind::Game(Game::Filler) => filler::examine(&exam, Protocol::PLATEAU, &mut report),
        Kind::Game(Game::Anfield) => filler::examine(&exam, Protocol::Anfield, &mut report),
        Kind::Game(Game::Bomb) => bomb::examine(&exam, &mut report),
        Kind::Fillit => fillit::examine(&exam, &mut report),
    }?;
    Ok(report.finish()?)
}
