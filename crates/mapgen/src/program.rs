//! From the command line to the output and the exit status.

use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;

use crate::Impossible;
use crate::args::{self, Batch, Request};
use crate::job::Job;

const NAME: &str = "mapgen";

/// Does what the `arguments` after the program's name ask.
pub fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    match obey(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<Impossible>() => {
            cli_manners::report(NAME, format!("{error} (see --help)"));
            ExitCode::from(2)
        }
        Err(error) => {
            cli_manners::report(NAME, error);
            ExitCode::FAILURE
        }
    }
}

fn obey(arguments: impl Iterator<Item = OsString>) -> Result<(), Box<dyn Error>> {
    let text = match args::parse(arguments)? {
        Request::Print(text) => text,
        Request::Generate(job, Some(seed), batch) => generate(job, seed, batch)?,
        Request::Generate(job, None, batch) => {
            let seed = cli_manners::random_seed(1_000_000_000);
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
