//! `tournament`: is my bot better?

use std::process::ExitCode;

use tournament::Error;

fn main() -> ExitCode {
    match tournament::run(lexopt::Parser::from_env()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli_manners::report(tournament::NAME, &error);
            ExitCode::from(if let Error::Usage(_) = error { 2 } else { 1 })
        }
    }
}
