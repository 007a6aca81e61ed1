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
mod referee;
mod roster;
mod screen;
mod server;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;

use child_process::Interrupts;

pub use options::{Options, Request};

use crate::journal::Journal;
use crate::maps::NamedMap;
use crate::net::Door;
use crate::outcome::Outcome;
use crate::server::Server;

/// The program's name in its messages.
pub const PROGRAM: &str = "bomb_server";

/// How long the server may take to tidy up after a signal.
const SIGNAL_PATIENCE: Duration = Duration::from_millis(700);

/// Why the server failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Error {
    #[error("{0} (see --help)")]
    Usage(String),
    #[error(transparent)]
    Map(#[from] maps::LoadError),
    #[error(transparent)]
    Listen(#[from] net::ListenError),
    #[error(transparent)]
    Launch(#[from] launcher::LaunchError),
    #[error(transparent)]
    Record(#[from] journal::RecordError),
    #[error("cannot use the terminal: {0}; try --headless")]
    Terminal(io::Error),
    #[error("cannot write to stdout: {0}")]
    Output(io::Error),
    #[error("the system refused the server: {0}")]
    System(#[from] io::Error),
}

/// Serves until the game is over, or the user quits the screen, and prints the result.
pub fn run(options: &Options) -> Result<(), Error> {
    let stdout_is_taken = options.json || options.records_to_stdout();
    let on_screen = !options.headless && !stdout_is_taken && io::stdout().is_terminal();
    let map = NamedMap::choose(options.map.as_deref())?;
    check_seats(options, &map, on_screen).map_err(Error::Usage)?;

    let interrupts = Arc::new(Interrupts::watch(SIGNAL_PATIENCE)?);
    let door = Door::open(options.listen.as_deref())?;
    let mut journal = Journal::open(options.record.as_deref(), on_screen)?;
    // One write, so that a script never reads half of the port.
    let _ = io::stderr().write_all(format!("listening on {}\n", door.address()).as_bytes());

    let server = Server::new(options, map, door, &mut journal, &interrupts, on_screen)?;
    let outcome = server.run();
    if let Ok(Some(outcome)) = &outcome
        && !journal.reader_left()
        && !(options.json && interrupts.received())
    {
        print(outcome, options, &journal).map_err(Error::Output)?;
    }
    interrupts.exit_if_received();
    outcome?;
    Ok(journal.close()?)
}

fn check_seats(options: &Options, map: &NamedMap, on_screen: bool) -> Result<(), String> {
    if options.human && !on_screen {
        return Err("--human needs the screen: a terminal, with no --headless or --json".into());
    }
    let reserved = options.bots.len() + usize::from(options.human);
    let needed = reserved.max(options.players_to_start(on_screen).unwrap_or(0));
    if needed > map.seats {
        let NamedMap { name, seats, .. } = map;
        return Err(format!(
            "{needed} players are asked for, but the map {name} has spawns for {seats}"
        ));
    }
    Ok(())
}

fn print(outcome: &Outcome, options: &Options, journal: &Journal) -> io::Result<()> {
    if options.json {
        let cut_short = journal.failure().map(ToString::to_string);
        let errors = outcome.forfeits().chain(cut_short).collect();
        cli_manners::print(format!("{}\n", outcome.result_line(errors)))
    } else if options.records_to_stdout() {
        // The record's last line has the standings.
        Ok(())
    } else {
        cli_manners::print(outcome.to_string())
    }
}
