//! `mapgen`: seeded inputs for the three games.

mod args;

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use args::Request;

const NAME: &str = "mapgen";

fn main() -> ExitCode {
    let text = match text_for(lexopt::Parser::from_env()) {
        Ok(text) => text,
        Err(error) => {
            cli_manners::report(NAME, format!("{error} (see --help)"));
            return ExitCode::from(2);
        }
    };
    match cli_manners::print(text) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli_manners::report(NAME, format!("stdout: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn text_for(arguments: lexopt::Parser) -> Result<String, Box<dyn std::error::Error>> {
    match args::parse(arguments)? {
        Request::Print(text) => Ok(text.to_owned()),
        Request::Generate(recipe, Some(seed)) => Ok(recipe.generate(seed)?),
        Request::Generate(recipe, None) => {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            let text = recipe.generate(seed)?;
            cli_manners::report(NAME, format!("using --seed {seed}"));
            Ok(text)
        }
    }
}
