//! The `filler_player` program.

use std::error::Error;
use std::io::{self, BufReader};
use std::process::ExitCode;

use filler_player::{Player, Request, play};

const PROGRAM: &str = "filler_player";
/// A whole turn of the largest standard map arrives in one read.
const INPUT_BUFFER: usize = 64 * 1024;

fn main() -> ExitCode {
    let request = match Request::parse(std::env::args_os().skip(1)) {
        Ok(request) => request,
        Err(error) => {
            cli_manners::report(PROGRAM, format_args!("{error} (see --help)"));
            return ExitCode::from(2);
        }
    };
    match run(request) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli_manners::report(PROGRAM, error);
            ExitCode::FAILURE
        }
    }
}

fn run(request: Request) -> Result<(), Box<dyn Error>> {
    match request {
        Request::Print(text) => cli_manners::print(text)?,
        Request::Play(settings) => {
            let input = BufReader::with_capacity(INPUT_BUFFER, io::stdin().lock());
            play(Player::new(settings), input, io::stdout().lock())?;
        }
    }
    Ok(())
}
