//! The `filler_player` program.

use std::error::Error;
use std::io::{self, BufReader};
use std::process::ExitCode;

use filler_player::{Command, Player, analyse, play};

const PROGRAM: &str = "filler_player";
/// A whole turn of the largest standard map arrives in one read.
const INPUT_BUFFER: usize = 64 * 1024;

fn main() -> ExitCode {
    let command = match Command::parse(std::env::args_os().skip(1)) {
        Ok(command) => command,
        Err(error) => {
            cli_manners::report(PROGRAM, format_args!("{error} (see --help)"));
            return ExitCode::from(2);
        }
    };
    match run(command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli_manners::report(PROGRAM, error);
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<(), Box<dyn Error>> {
    let input = BufReader::with_capacity(INPUT_BUFFER, io::stdin().lock());
    let output = io::stdout().lock();
    match command {
        Command::Print(text) => cli_manners::print(text)?,
        Command::Play(settings, wrap) => {
            play(Player::new(settings).with_wrap(wrap), input, output)?
        }
        Command::Analyse(settings, wrap) => analyse(settings, wrap, input, output)?,
    }
    Ok(())
}
