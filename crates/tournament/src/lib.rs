//! Runs a contest between Filler or Bomb bots, and rates them.
//!
//! The `Field` has the entrants, ready to play. A round robin, a ladder or a tuning puts them into
//! the runs of a `Session`, which asks [`league`] which games its log lacks. A `Runner` shares those
//! among its jobs, and a `Match` sees each through a referee. The results and the [`site`] are made
//! from the log's league alone.

mod args;
mod contest;
mod fairness;
mod field;
mod finals;
mod flags;
mod games;
mod ladder;
mod logged;
mod matches;
mod pace;
mod referee;
mod rerun;
mod results;
mod round_robin;
mod runner;
mod session;
mod tune;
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
        Job::Finals(finals) => finals.run(&output, &interrupts),
        Job::Rerun(rerun) => rerun.run(&output, &interrupts),
    };
    // Every temporary file is gone by now, and the signal explains any error that came with it.
    interrupts.exit_if_received();
    done
}

fn say(message: impl Display) {
    cli::report("tournament", message);
}
