//! The `bomb_server` program.

use std::process::ExitCode;

use bomb_server::{Error, PROGRAM, Request, command};

const USAGE_ERROR: u8 = 2;

fn main() -> ExitCode {
    let done = match Request::parse(std::env::args_os().skip(1)) {
        Ok(Request::Help) => print(&command().render_help().to_string()),
        Ok(Request::Version) => print(&command().render_version()),
        Ok(Request::Serve(options)) => bomb_server::run(&options),
        Err(error) => Err(Error::Usage(error.to_string())),
    };
    let Err(error) = done else {
        return ExitCode::SUCCESS;
    };
    cli_manners::report(PROGRAM, &error);
    match error {
        Error::Usage(_) => ExitCode::from(USAGE_ERROR),
        _ => ExitCode::FAILURE,
    }
}

fn print(text: &str) -> Result<(), Error> {
    cli_manners::print(text).map_err(Error::Output)
}
