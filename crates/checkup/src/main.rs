//! `checkup`: finds the faults of a Filler player, a Bomb bot or a fillit, and names their causes.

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
mod usage;

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use child_process::Interrupts;
use clap::Parser;
use filler_rules::Protocol;

use exam::Exam;
use options::{Kind, Options};
use report::Report;

const NAME: &str = "checkup";

fn main() -> ExitCode {
    match all_pass(Options::parse()) {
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
