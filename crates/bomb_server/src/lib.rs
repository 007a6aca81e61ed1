//! A Bomberman arena that bots join over TCP.
//!
//! One thread runs the game and never waits for anyone: `server` polls the sockets, `game` keeps
//! the rounds and the clock, and `referee` plays each tick by [`bomb_rules`]. The `screen` has
//! threads of its own, and sees the game only through copies.

mod answers;
mod client;
mod game;
mod journal;
mod keyboard;
mod launcher;
mod log;
mod maps;
mod net;
mod options;
mod outcome;
mod pace;
mod player;
mod record_file;
mod referee;
mod relay;
mod roster;
mod saved_game;
mod screen;
mod server;
mod settings;
mod setup;
mod tally;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;

use formats::{Ruling, to_line};
use launch::Interrupts;

pub use options::Args;
use options::Options;

use crate::journal::Journal;
use crate::log::Log;
use crate::net::Listeners;
use crate::outcome::Outcome;
use crate::record_file::RecordFile;
use crate::server::Server;
use crate::setup::Setup;

/// The program's name in its messages.
const PROGRAM: &str = "bomb_server";

/// How long the server may take to tidy up after a signal.
const SIGNAL_PATIENCE: Duration = Duration::from_millis(700);
/// How much of that the reader of the record may take for a line.
const HURRIED_READER: Duration = Duration::from_millis(100);

/// Why the server failed.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Launch(#[from] launcher::LaunchError),
    #[error("cannot use the terminal: {0}; try --headless")]
    Terminal(io::Error),
    #[error("cannot write to stdout: {0}")]
    Output(io::Error),
    #[error("the system refused the server: {0}")]
    System(#[from] io::Error),
}

/// Serves until the game is over, or the user quits the screen, and prints the result.
pub fn run(args: Args) -> Result<(), cli::Error> {
    let options = &args.checked()?;
    let stdout_is_taken = options.json || options.records_to_stdout();
    let on_screen = !options.headless && !stdout_is_taken && io::stdout().is_terminal();
    let setup = Setup::new(options, on_screen)?;

    let interrupts = Arc::new(Interrupts::watch(SIGNAL_PATIENCE).map_err(Error::System)?);
    let listeners = Listeners::open(options.listen.as_deref())?;
    let record = options.record.as_deref().map(RecordFile::open);
    let log = if on_screen {
        Log::default()
    } else {
        Log::to_stderr()?
    };
    let mut journal = Journal::new(record.transpose()?, log, on_screen);
    // One write, so that a script never reads half of the port.
    let _ = io::stderr().write_all(format!("listening on {}\n", listeners.address()).as_bytes());

    let orders = launch::orders()?;
    let server = Server::new(
        options,
        orders.clone(),
        setup,
        listeners,
        &mut journal,
        &interrupts,
        on_screen,
    )?;
    let outcome = server.run();
    journal.close_record(interrupts.received().then_some(HURRIED_READER));
    let is_wanted = !(journal.reader_left() || options.json && interrupts.received());
    let text = match outcome {
        Ok(Some(outcome)) if is_wanted => describe(outcome, options, orders.is_some(), &journal),
        Ok(_) => Ok(String::new()),
        Err(Error::Launch(error)) if orders.is_some() => error
            .into_ruling()
            .map(|it| to_line(&it))
            .map_err(Error::Launch),
        Err(error) => Err(error),
    };
    let printed = text.and_then(|text| cli::print(text).map_err(Error::Output));
    interrupts.exit_if_received();
    printed?;
    Ok(journal.into_result()?)
}

fn describe(
    outcome: Outcome,
    options: &Options,
    has_orders: bool,
    journal: &Journal,
) -> Result<String, Error> {
    let cut_short = journal.failure().map(ToString::to_string);
    let result = outcome.result_line(outcome.forfeits().chain(cut_short).collect());
    Ok(if has_orders {
        to_line(&Ruling::Played(result, outcome.into_accounts()?))
    } else if options.json {
        to_line(&result)
    } else if options.records_to_stdout() {
        // The record's last line has the standings.
        String::new()
    } else {
        outcome.to_string()
    })
}
