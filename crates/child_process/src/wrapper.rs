//! Starting bots through a program of the organiser's, which may measure or confine them.

use std::env;
use std::ffi::{OsStr, OsString};
use std::process::Command;

/// The variable that names the wrapper. A referee then runs `WRAPPER supervise SEAT COMMAND` in
/// place of each bot, with the bot's streams and environment. Seats count from 0.
///
/// A wrapper gets SIGTERM before it is killed, so that it can end the bot and write down its account.
pub const BOT_WRAPPER: &str = "GRIDARENA_BOT_WRAPPER";

/// The [`command`](crate::command) for the bot in `seat`, or for its [wrapper](BOT_WRAPPER).
pub fn bot_command(seat: usize, line: impl AsRef<OsStr>) -> Command {
    let Some(wrapper) = wrapper() else {
        return crate::command(line);
    };
    let mut command = Command::new(wrapper);
    command.arg("supervise").arg(seat.to_string()).arg(line);
    command
}

pub(crate) fn is_wrapped(command: &Command) -> bool {
    wrapper().is_some_and(|wrapper| wrapper == command.get_program())
}

fn wrapper() -> Option<OsString> {
    env::var_os(BOT_WRAPPER).filter(|wrapper| !wrapper.is_empty())
}
