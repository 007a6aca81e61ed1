//! From the command line to the output.

use cli::{Error, Usage};

use crate::args::{Args, Batch, list_of_defects};
use crate::job::Job;

/// Does what the command line asks.
pub fn run(args: Args) -> Result<(), Error> {
    let print = |text| cli::print(text).map_err(|error| cli::at("stdout", error));
    if args.asks_for_defects() {
        return print(list_of_defects());
    }
    let seed = args.seed.unwrap_or_else(|| cli::random_seed(1_000_000_000));
    let text = generate(args.job().map_err(Usage::error)?, seed, args.batch())?;
    if args.seed.is_none() {
        cli::report("mapgen", format!("using --seed {seed}"));
    }
    print(text)
}

/// The text of one file, or the paths of a batch.
fn generate(job: Job, seed: u64, batch: Option<Batch>) -> Result<String, Error> {
    let Some(Batch { count, folder }) = batch else {
        return job.text(seed).map_err(Usage::error);
    };
    let paths = (0..count).map(|step| job.save(seed.wrapping_add(step), &folder));
    paths
        .map(|path| Ok(format!("{}\n", path?.display())))
        .collect()
}
