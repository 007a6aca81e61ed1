//! Finding out whether a bot can start, without a game.
//!
//! To a referee, `python3 missing.py` looks like a bot that crashed on its first move. What sets them
//! apart is that the first exits without ever reading, writing or connecting.

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use formats::{Account, End, Terms};

use crate::clock::{Moment, any_readable};
use crate::{Launch, Pipes, StartError, command};

/// Why a bot that was given a port forfeits if it never comes there.
pub const NEVER_CONNECTS: &str = "it does not connect to BOMB_HOST and BOMB_PORT; \
    a bot that dials 54321 itself finds its seat there only in the sandbox";

/// A bot on pipes that is still running after this long has started.
const PIPES_PATIENCE: Duration = Duration::from_secs(5);
/// As long as `bomb_server` waits for a connection.
const PORT_PATIENCE: Duration = Duration::from_secs(10);
const GLANCE: Duration = Duration::from_millis(5);

/// Runs `line` until it shows a sign of life, with `startup` more time than usual, and gives its
/// account if it shows none. It gives up with `None` once `stop` is readable.
pub fn try_start(
    line: &str,
    terms: &Terms,
    has_port: bool,
    startup: Duration,
    stop: BorrowedFd,
) -> io::Result<Option<Account>> {
    let (pipes, patience) = if has_port {
        (Pipes::None, PORT_PATIENCE)
    } else {
        (Pipes::Plain, PIPES_PATIENCE)
    };
    let launch = Launch::new(command(line, terms.folder.as_deref()), pipes);
    let bot = match launch.under(Some(terms)).with_port(has_port).start() {
        Ok(bot) => bot,
        Err(StartError::Program(cause)) => return Ok(Some(End::CannotStart(cause).into())),
        Err(StartError::Machine(error)) => return Err(error),
    };
    let is_fed = (bot.input.as_ref()).is_some_and(|mut input| input.write_all(b"\n").is_ok());
    let deadline = Moment::now() + patience + startup;
    loop {
        let is_over = any_readable([stop, bot.exit_notice()], Some(Moment::now() + GLANCE));
        let has_read = is_fed && bot.input.as_ref().is_some_and(|input| !holds_bytes(input));
        let has_connected = any_readable(bot.port.as_ref().map(AsFd::as_fd), Some(Moment::now()));
        if has_read || has_connected || bot.output.as_ref().is_some_and(holds_bytes) {
            return Ok(None);
        } else if is_over || Moment::now() >= deadline {
            break;
        }
    }
    let mut account = bot.finish(Moment::now()).account;
    let cause = match (&account.end, has_port) {
        _ if any_readable([stop], Some(Moment::now())) => return Ok(None),
        // A shell reports a death by signal as a status above 128, and that is a crash.
        (End::Exited(..=128), false) => "it exits without reading its input",
        (End::Exited(_), true) => "it exits without connecting to BOMB_HOST and BOMB_PORT",
        (End::Dismissed, true) => NEVER_CONNECTS,
        _ => return Ok(None),
    };
    account.end = End::CannotStart(cause.to_owned());
    Ok(Some(account))
}

fn holds_bytes(pipe: &impl AsFd) -> bool {
    rustix::io::ioctl_fionread(pipe).is_ok_and(|bytes| bytes > 0)
}
