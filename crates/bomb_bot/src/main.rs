//! The `bomb_bot` program.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use bomb_bot::{AnalysisError, ClientError, Ending, Invocation, Options, command};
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
        Invocation::Help => print(command().render_help().to_string())?,
        Invocation::Version => print(command().render_version())?,
        Invocation::Play(options) if options.analyses() => analyse(&options)?,
        Invocation::Play(options) => play(&options)?,
    }
    Ok(())
}

fn analyse(options: &Options) -> Result<(), AnalysisError> {
    match bomb_bot::analyse(io::stdin().lock(), io::stdout().lock(), options.effort()) {
        Err(AnalysisError::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(warning @ AnalysisError::CutShort { .. }) => {
            report(PROGRAM, warning);
            Ok(())
        }
        result => result,
    }
}

fn play(options: &Options) -> Result<(), ClientError> {
    match bomb_bot::run(options)? {
        Ending::Played => {}
        Ending::TurnedAway if options.is_stdio() => report(PROGRAM, "stdin held no state"),
        Ending::TurnedAway => report(
            PROGRAM,
            "the server closed without a word: its game may be full or under way",
        ),
    }
    Ok(())
}
