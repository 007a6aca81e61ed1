//! Plays Filler or Bomb bots against each other, and rates them.
//!
//! A `Schedule` turns a game's number into a `Fixture`, the referee turns that into a result, and
//! the two together are an `Entry`: one line of the log. A `Report` is made of entries alone.

mod args;
mod bot;
mod capture;
mod fixture;
mod log;
mod map;
mod referee;
mod report;
mod runner;
mod schedule;
mod stats;

use std::io;
use std::time::Duration;

use child_process::Interrupts;

use args::{Play, Request};
use log::{Entries, Log};
use report::{Report, Style};

/// The program's name, for its messages.
pub const NAME: &str = "tournament";

/// The time after a signal in which to end the referees and print the results so far.
const PATIENCE: Duration = Duration::from_millis(900);

/// Why a tournament could not be played or reported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The command line is wrong.
    #[error("{0} (see --help)")]
    Usage(#[from] lexopt::Error),
    /// A map or a log cannot be read.
    #[error(transparent)]
    Read(#[from] cli_manners::ReadError),
    /// A map is not text.
    #[error("{0}: {1}")]
    Encoding(String, plain_text::EncodingError),
    /// A log cannot be used.
    #[error("{0}: {1}")]
    Log(String, log::LogError),
    /// A game gave no result.
    #[error(transparent)]
    Game(#[from] referee::GameError),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Does what the command line asks.
pub fn run(arguments: lexopt::Parser) -> Result<(), Error> {
    match args::parse(arguments)? {
        Request::Print(text) => Ok(cli_manners::print(text)?),
        Request::Play(request, style) => play(request, &style),
        Request::Report(logs, style) => print(&log::merge(&logs)?, &style),
    }
}

fn play(request: Play, style: &Style) -> Result<(), Error> {
    let open = |path| Log::open(path, &request.schedule);
    let (log, logged) = request.log.as_deref().map(open).transpose()?.unzip();
    let interrupts = Interrupts::watch(PATIENCE)?;
    let logged = logged.unwrap_or_default();
    let entries = runner::play(&request, style.sprt, logged, log, &interrupts)?;
    if interrupts.received() {
        let advice = match request.log {
            Some(_) => "run the same command to go on",
            None => "with --log, a tournament can go on from where it stopped",
        };
        cli_manners::report(NAME, format!("interrupted; {advice}"));
    }
    print(&entries, style)?;
    interrupts.exit_if_received();
    Ok(())
}

fn print(entries: &Entries, style: &Style) -> Result<(), Error> {
    let report = Report::new(entries, style)?;
    let text = if style.json {
        serde_json::to_string(&report).map_err(io::Error::from)? + "\n"
    } else {
        report.to_string()
    };
    Ok(cli_manners::print(text)?)
}
