//! The `filler_human` program.

use std::fmt::Display;
use std::process::ExitCode;

use command_line::Parsed;
use filler_human::Args;

fn main() -> ExitCode {
    match command_line::parse(std::env::args_os().skip(1)) {
        Ok(Parsed::Args(Args {})) => status(filler_human::play(), 1),
        Ok(Parsed::Help(text) | Parsed::Version(text)) => status(cli_manners::print(text), 1),
        Err(mistake) => status(Err(format!("{mistake} (see --help)")), 2),
    }
}

fn status(done: Result<(), impl Display>, failure: u8) -> ExitCode {
    let Err(error) = done else {
        return ExitCode::SUCCESS;
    };
    cli_manners::report("filler_human", error);
    failure.into()
}
