//! A referee for Filler that writes the same bytes as École 42's, and that no player can hang.

mod failure;
mod flags;
mod game;
mod options;
mod texts;
mod trace;

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use filler_referee::{Start, check_output};
use filler_rules::{MAX_MAP_BYTES, Map};
use launch::Interrupts;

use failure::{Failure, warn};
pub use flags::{Id, SYNTAX};
use game::Game;
use options::{Options, Request};
use trace::Trace;

/// Does what `args` ask, and returns the exit status. Some messages quote `invoked_as`.
pub fn run(invoked_as: &str, args: &[OsString]) -> u8 {
    let say = |text: &str| cli::print(text).map(|()| 0).map_err(Failure::Output);
    let mut json = false;
    let status = options::parse(args, warn).and_then(|request| match request {
        Request::Help => say(&texts::help(invoked_as)),
        Request::Version => say(concat!("filler_vm ", env!("CARGO_PKG_VERSION"), "\n")),
        Request::Play(options) => {
            json = options.json;
            referee(&options)
        }
    });
    status.unwrap_or_else(|failure| {
        if failure.is_closed_stdout() {
            return 0;
        }
        if !json {
            // If this cannot be printed either, the first failure is still the one to report.
            let _ = say(&failure.original_text(invoked_as));
        }
        warn(&failure);
        failure.status()
    })
}

/// The checks come in the original's order, which decides what a faulty call leaves in the trace.
fn referee(options: &Options) -> Result<u8, Failure> {
    let commands: Vec<&OsStr> = options
        .commands
        .iter()
        .flatten()
        .map(AsRef::as_ref)
        .collect();
    // A player's script may well read the usual trace, as it could under the original.
    let named_trace = if options.trace == Options::default().trace {
        &[][..]
    } else {
        &commands
    };
    check_output(&options.trace, &[&options.input], named_trace)?;
    let resumed = options.turn.map(|turn| resume(options, turn)).transpose()?;
    let seed = resumed
        .as_ref()
        .map_or(options.seed, |start| start.seed().unsigned_abs());
    let check_record = || match &options.record {
        Some(record) => check_output(record, &[&options.input, &options.trace], &commands),
        None => Ok(()),
    };
    // The two outputs may be one file that exists already, or one that the trace creates.
    check_record()?;
    let trace = Trace::create(&options.trace, seed)?;
    check_record()?;
    let start = resumed.map_or_else(|| load_map(options), Ok)?;
    if options.interactive && options.commands[0].is_some() {
        return Err(Failure::InteractiveWithPlayer);
    }
    // There is nothing to tidy but the players, so a signal can end them and the referee at once.
    Interrupts::watch(Duration::ZERO).map_err(Failure::System)?;
    Game::new(options, start, trace)?.play()
}

fn load_map(options: &Options) -> Result<Start, Failure> {
    let path = &options.input;
    let file = cli::read_input(path, MAX_MAP_BYTES)?;
    let map = Map::read(options.rules().protocol, &file).map_err(|source| Failure::Map {
        name: cli::input_name(path),
        source,
    })?;
    Ok(Start::new(
        map,
        path.display().to_string(),
        options.seed.cast_signed(),
    ))
}

fn resume(options: &Options, turn: usize) -> Result<Start, Failure> {
    let players = 1 + usize::from(options.commands[1].is_some());
    let (protocol, seed) = (options.rules().protocol, options.seed.cast_signed());
    Ok(Start::resume(
        protocol,
        &options.input,
        turn,
        players,
        seed,
    )?)
}
