//! `replay`: shows a game.

use std::process::ExitCode;

use replay::Error;

fn main() -> ExitCode {
    match replay::run(lexopt::Parser::from_env()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli_manners::report(replay::NAME, &error);
            ExitCode::from(if let Error::Usage(_) = error { 2 } else { 1 })
        }
    }
}
