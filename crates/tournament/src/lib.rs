//! Runs a contest between Filler or Bomb bots, and rates them.
//!
//! A `Schedule` lists the games that the log lacks. A `Steward` sees each through a referee, and
//! the result is an `Entry`: one line of the log. A `League` is the entries that count, and the
//! `Report` and the `Site` are made of a league alone.

mod args;
mod bot;
mod builds;
mod capture;
mod confinement;
mod digest;
mod error;
mod fixture;
mod flags;
mod games;
mod league;
mod ledger;
mod log;
mod map;
mod play;
mod referee;
mod report;
mod roster;
mod rules;
mod runner;
mod schedule;
mod settings;
mod shard;
mod site;
mod steward;
#[cfg(test)]
mod testing;
mod trial;
mod verdict;

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use child_process::Interrupts;

use args::{Output, Request};
pub use error::Error;
pub use flags::command;
use league::League;
use report::Report;
use site::Site;

/// The program's name, for its messages.
pub const NAME: &str = "tournament";

/// The time after a signal in which to end the referees and print the results so far.
const PATIENCE: Duration = Duration::from_millis(900);

/// Does what the command line asks.
///
/// The running program is started again to supervise each bot, and this call then does that job.
pub fn run(mut arguments: lexopt::Parser) -> Result<(), Error> {
    supervisor::take_over();
    match args::parse(arguments.raw_args()?)? {
        Request::Print(text) => Ok(cli_manners::print(text)?),
        Request::Play(play, output) => {
            let mut site = Site::open(&output.site, play.log.iter().chain(&play.roster))?;
            let interrupts = Interrupts::watch(PATIENCE)?;
            let advice = match play.log {
                Some(_) => "run the same command to go on",
                None => "with --log, a tournament can go on from where it stopped",
            };
            let league = play.run(site.as_mut(), &interrupts)?;
            if interrupts.received() {
                cli_manners::report(NAME, format!("interrupted; {advice}"));
            }
            finish(&league, &output, site, &interrupts)
        }
        Request::Report(logs, output) => {
            let league = League::read(log::merge(&logs)?);
            output.style.check_sprt(&league)?;
            let site = Site::open(&output.site, &logs)?;
            if let Some(site) = &site {
                site.archive().gather(&league, &logs)?;
            }
            finish(&league, &output, site, &Interrupts::watch(PATIENCE)?)
        }
    }
}

/// Shows the results, and goes on serving them if that was asked for.
fn finish(
    league: &League,
    output: &Output,
    site: Option<Site>,
    interrupts: &Interrupts,
) -> Result<(), Error> {
    let report = Report::new(league, &output.style)?;
    let text = if output.style.json {
        serde_json::to_string(&report).map_err(io::Error::from)? + "\n"
    } else {
        report.to_string()
    };
    // The site comes first for whoever waits on the report, but its trouble must not cost the report.
    let written = site
        .as_ref()
        .map_or(Ok(()), |site| site.finish(league, &report));
    cli_manners::print(text)?;
    written?;
    if output.site.address.is_some() && !interrupts.received() {
        cli_manners::report(NAME, "the results are final; serving them until Ctrl-C");
        capture::any_ready([interrupts.as_fd()], None)?;
    }
    drop(site);
    interrupts.exit_if_received();
    Ok(())
}
