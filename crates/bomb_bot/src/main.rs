//! The `bomb_bot` program.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use bomb_bot::{AnalysisError, Args, ClientError, Ending, Options};
use cli::{Usage, report};

const PROGRAM: &str = env!("CARGO_PKG_NAME");

fn main() -> ExitCode {
    cli::run(|args: Args| match args.checked().map_err(Usage)? {
        options if options.analyses() => Ok(analyse(&options)?),
        options => Ok(play(&options)?),
    })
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
