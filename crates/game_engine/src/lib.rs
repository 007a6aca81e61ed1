//! A referee for Filler that writes the same bytes as 01-edu's, and that no player can hang.

mod failure;
mod flags;
mod game;
mod go_syntax;
mod options;
mod texts;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use cli::ReadError;
use filler_referee::{Start, check_output};
use filler_rules::{MAX_MAP_BYTES, Map, Protocol};
use launch::Interrupts;

use failure::{Failure, print_to_stderr};
pub use flags::{Id, SYNTAX};
use game::Game;
use options::{Options, Request};

/// Does what `args` ask, and returns the exit status. The usage quotes `invoked_as`.
pub fn run(invoked_as: &str, args: &[OsString]) -> u8 {
    let mut json = false;
    let done = options::parse(args).and_then(|request| match request {
        Request::Help => {
            print_to_stderr(&texts::help(invoked_as));
            Ok(0)
        }
        Request::Version => {
            let version = concat!("game_engine ", env!("CARGO_PKG_VERSION"), "\n");
            cli::print(version).map(|()| 0).map_err(Failure::Output)
        }
        Request::Play(options) => {
            json = options.json;
            referee(&options)
        }
    });
    done.unwrap_or_else(|failure| failure.report(invoked_as, json))
}

/// The checks come in the original's order.
fn referee(options: &Options) -> Result<u8, Failure> {
    let players = options.players.each_ref().map(OsString::as_os_str);
    if options.input.as_os_str() != "-" {
        check_exists(&options.input)?;
    }
    if !options.commands {
        players
            .iter()
            .try_for_each(|path| check_exists(path.as_ref()))?;
    }
    let seed = options.seed.into();
    let start = match options.turn {
        Some(turn) => Start::resume(Protocol::Anfield, &options.input, turn, players.len(), seed)?,
        None => Start::new(
            load_map(&options.input)?,
            options.input.display().to_string(),
            seed,
        ),
    };
    if let Some(record) = &options.record {
        check_output(record, &[&options.input], &players)?;
    }
    // There is nothing to tidy but the players, so a signal can end them and the referee at once.
    Interrupts::watch(Duration::ZERO).map_err(Failure::System)?;
    Game::new(options, start)?.play()
}

fn check_exists(path: &Path) -> Result<(), Failure> {
    path.metadata()
        .map(drop)
        .map_err(|source| Failure::Missing {
            path: path.to_owned(),
            source,
        })
}

fn load_map(path: &Path) -> Result<Map, Failure> {
    let file = cli::read_input(path, MAX_MAP_BYTES).map_err(|error| match error {
        ReadError::Io { name, source } => Failure::Unreadable { name, source },
        too_long => Failure::Map(too_long.to_string()),
    })?;
    let name = cli::input_name(path);
    Map::read(Protocol::Anfield, &file).map_err(|error| Failure::Map(format!("{name}: {error}")))
}
