//! The `bomb_bot` program.

use std::error::Error;
use std::process::ExitCode;

use bomb_bot::{Ending, HELP, Invocation};
use cli_manners::{print, report};

const PROGRAM: &str = env!("CARGO_PKG_NAME");

fn main() -> ExitCode {
    let invocation = match Invocation::from_env() {
        Ok(invocation) => invocation,
        Err(error) => {
            report(PROGRAM, format_args!("{error} (try --help)"));
            return ExitCode::from(2);
        }
    };
    match obey(invocation) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(PROGRAM, error);
            ExitCode::FAILURE
        }
    }
}

fn obey(invocation: Invocation) -> Result<(), Box<dyn Error>> {
    match invocation {
        Invocation::Help => print(HELP)?,
        Invocation::Version => print(format!("{PROGRAM} {}\n", env!("CARGO_PKG_VERSION")))?,
        Invocation::Play(options) => {
            if bomb_bot::run(&options)? == Ending::TurnedAway {
                report(
                    PROGRAM,
                    "the server closed without a word: its game may be full or under way",
                );
            }
        }
    }
    Ok(())
}
