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

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;
use std::time::Duration;

use child_process::Interrupts;
use command_line::Parsed;
use filler_rules::Protocol;

use exam::Exam;
use options::{Kind, Options};
use report::Report;

const NAME: &str = "checkup";

/// The command line, for its manual page and completions.
pub fn command() -> clap::Command {
    command_line::definition::<Options>()
}

/// Does what the `arguments` after the program's name ask.
pub fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let passed = match command_line::parse(arguments) {
        Ok(Parsed::Args(options)) => all_pass(options),
        Ok(Parsed::Help(text) | Parsed::Version(text)) => cli_manners::print(text).map(|()| true),
        Err(mistake) => Err(io::Error::other(format!("{mistake} (see --help)"))),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            cli_manners::report(NAME, error);
            ExitCode::from(2)
        }
    }
}

fn all_pass(options: Options) -> io::Result<bool> {
    let _interrupts = Interrupts::watch(Duration::ZERO)?;
    let exam = Exam::new(options)?;
    let mut report = Report::new(&exam);
    match exam.options.kind {
        Kind::Filler => filler::examine(&exam, Protocol::PLATEAU, &mut report),
        Kind::Anfield => filler::examine(&exam, Protocol::Anfield, &mut report),
        Kind::Bomb => bomb::examine(&exam, &mut report),
        Kind::Fillit => fillit::examine(&exam, &mut report),
    }?;
    report.finish()
}
