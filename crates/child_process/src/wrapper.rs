//! Starting bots through a program of the organiser's, which may measure or confine them.

use std::env;
use std::ffi::{OsStr, OsString};
use std::process::Command;

use crate::command_line::{command, explicit_path};

/// The variable that names the wrapper. A referee then runs `WRAPPER supervise SEAT COMMAND` in
/// place of each bot, with the bot's streams and environment. Seats count from 0.
///
/// A wrapper gets SIGTERM before it is killed, so that it can end the bot and write down its account.
pub const BOT_WRAPPER: &str = "GRIDARENA_BOT_WRAPPER";

/// The [`command`] for the bot in `seat`, or for its [wrapper](BOT_WRAPPER).
pub fn bot_command(seat: usize, line: impl AsRef<OsStr>) -> Command {
    let Some(wrapper) = wrapper() else {
        return command(line);
    };
    let mut command = Command::new(wrapper);
    command.arg("supervise").arg(seat.to_string()).arg(line);
    command
}

/// The same for a bot that is given as a `path`, which no shell reads and no `PATH` completes.
pub fn bot_executable(seat: usize, path: impl AsRef<OsStr>) -> Command {
    let path = explicit_path(path.as_ref());
    match wrapper() {
        Some(_) => bot_command(seat, path),
        None => Command::new(path),
    }
}

pub(crate) fn is_wrapped(command: &Command) -> bool {
    wrapper().is_some_and(|wrapper| wrapper == command.get_program())
}

fn wrapper() -> Option<OsString> {
    env::var_os(BOT_WRAPPER).filter(|wrapper| !wrapper.is_empty())
}
