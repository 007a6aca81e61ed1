//! A referee for Filler that writes the same bytes as École 42's, and that no player can hang.

mod failure;
mod game;
mod link;
mod options;
mod standing;
mod texts;
mod trace;
mod transcript;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use child_process::Interrupts;
use filler_rules::{MAX_MAP_BYTES, Map};

use failure::Failure;
use game::Game;
use options::{Options, Request};
use trace::Trace;

/// Does what `args` ask, and returns the exit status. Some messages quote `invoked_as`.
pub fn run(invoked_as: &str, args: &[OsString]) -> u8 {
    let say = |text: &str| {
        cli_manners::print(text)
            .map(|()| 0)
            .map_err(Failure::Output)
    };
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
    let trace = Trace::create(&options.trace, options.seed)?;
    let map = load_map(&options.map)?;
    if options.interactive && options.commands[0].is_some() {
        return Err(Failure::InteractiveWithPlayer);
    }
    // There is nothing to tidy but the players, so a signal can end them and the referee at once.
    Interrupts::watch(Duration::ZERO).map_err(Failure::System)?;
    Game::new(options, &map, trace).play()
}

fn load_map(path: &Path) -> Result<Map, Failure> {
    let file = cli_manners::read_input(path, MAX_MAP_BYTES)?;
    Map::parse(&file).map_err(|source| Failure::Map {
        name: cli_manners::input_name(path),
        source,
    })
}

fn warn(message: &dyn Display) {
    cli_manners::report("filler_vm", message);
}
