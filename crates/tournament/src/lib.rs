//! Runs a contest between Filler or Bomb bots, and rates them.
//!
//! The `Field` has the entrants, ready to play. A `Contest` asks [`league`] which games its log lacks,
//! a `Runner` shares them among its jobs, and a `Match` sees each through a referee. The results and
//! the [`site`] are made from the log's league alone.

mod args;
mod contest;
mod field;
mod flags;
mod games;
mod matches;
mod referee;
mod rerun;
mod results;
mod runner;
mod verdict;

use std::fmt::Display;
use std::time::Duration;

use args::Job;
pub use flags::{Args, arguments};

/// The time after a signal in which to end the referees, print the results so far and tidy up.
const PATIENCE: Duration = Duration::from_secs(5);

/// Does what the command line asks.
pub fn run(args: Args) -> Result<(), cli::Error> {
    let (job, output) = args.checked()?;
    let interrupts = launch::Interrupts::watch(PATIENCE)?;
    let done = match job {
        Job::Play(contest) => contest.run(&output, &interrupts),
        Job::Report(logs) => results::report(&logs, &output, &interrupts),
        Job::Rerun(rerun) => rerun.run(&output, &interrupts),
    };
    // Every temporary file is gone by now, and the signal explains any error that came with it.
    interrupts.exit_if_received();
    done
}

fn say(message: impl Display) {
    cli::report("tournament", message);
}
