//! `mapgen`: seeded inputs for the games.

mod args;
mod job;

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use args::{Batch, Request};
use job::Job;
use mapgen::Impossible;

const NAME: &str = "mapgen";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<lexopt::Error>() || error.is::<Impossible>() => {
            cli_manners::report(NAME, format!("{error} (see --help)"));
            ExitCode::from(2)
        }
        Err(error) => {
            cli_manners::report(NAME, error);
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let text = match args::parse(lexopt::Parser::from_env())? {
        Request::Print(text) => text,
        Request::Generate(job, Some(seed), batch) => generate(job, seed, batch)?,
        Request::Generate(job, None, batch) => {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            let text = generate(job, seed, batch)?;
            cli_manners::report(NAME, format!("using --seed {seed}"));
            text
        }
    };
    Ok(cli_manners::print(text).map_err(|error| format!("stdout: {error}"))?)
}

/// The text of one file, or the paths of a batch.
fn generate(job: Job, seed: u64, batch: Option<Batch>) -> Result<String, Box<dyn Error>> {
    let Some(Batch { count, folder }) = batch else {
        return Ok(job.text(seed)?);
    };
    let paths = (0..count).map(|step| job.save(seed.wrapping_add(step), &folder));
    paths
        .map(|path| Ok(format!("{}\n", path?.display())))
        .collect()
}
