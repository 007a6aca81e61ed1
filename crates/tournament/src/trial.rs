//! Finding out whether a bot can start, without a game.
//!
//! To a referee, `python3 missing.py` looks like a bot that crashed on its first move. What sets them
//! apart is that the first exits without ever reading, writing or connecting.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::os::fd::BorrowedFd;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use child_process::Child;
use supervisor::{Account, Brief, End};

use crate::capture::{any_ready, last_words};
use crate::games::Link;

/// A bot on pipes that is still running after this long has started.
const PIPES_PATIENCE: Duration = Duration::from_secs(5);
/// As long as `bomb_server` waits for a connection.
const SOCKET_PATIENCE: Duration = Duration::from_secs(10);
const GLANCE: Duration = Duration::from_millis(10);
const GRACE: Duration = Duration::from_millis(700);

pub(crate) struct Trial<'a> {
    pub brief: &'a Brief,
    /// Extra time for the bot to start.
    pub startup: Duration,
    pub stops: &'a [BorrowedFd<'a>],
}

impl Trial<'_> {
    /// The account of a bot that cannot start, with the cause as its end.
    pub fn failure(&self, link: Link, command: &str) -> io::Result<Option<Account>> {
        let mut command = self.brief.alone(command)?;
        command.stderr(Stdio::null());
        let is_alive = match link {
            Link::Pipes => self.reads_or_writes(command)?,
            Link::Socket => self.connects(command)?,
        };
        let account = self.brief.take_account(0).filter(|_| !is_alive);
        let Some(mut account) = account.filter(|_| !self.is_stopped()) else {
            return Ok(None);
        };
        let cause = match (&account.end, link) {
            (End::CannotStart(_), _) => return Ok(Some(account)),
            // A shell reports a death by signal as a status above 128, and that is a crash.
            (End::Exited(..=128), Link::Pipes) => "it exits without reading its input",
            (End::Exited(_), Link::Socket) => "it exits without connecting",
            (End::Dismissed, Link::Socket) => "it does not connect to BOMB_HOST and BOMB_PORT",
            _ => return Ok(None),
        };
        let said = last_words(account.stderr.as_bytes());
        let said = said.map_or(String::new(), |words| format!(", saying: {words}"));
        account.end = End::CannotStart(format!("{cause}{said}"));
        Ok(Some(account))
    }

    fn reads_or_writes(&self, mut command: Command) -> io::Result<bool> {
        let (input, mut feeder) = child_process::pipe()?;
        let (output, writer) = child_process::pipe()?;
        feeder.write_all(b"\n")?;
        drop(feeder);
        command.stdin(input.try_clone()?).stdout(writer);
        let waiting = |pipe| rustix::io::ioctl_fionread(pipe).is_ok_and(|bytes| bytes > 0);
        self.watch(command, PIPES_PATIENCE, || {
            !waiting(&input) || waiting(&output)
        })
    }

    fn connects(&self, mut command: Command) -> io::Result<bool> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        command.env("BOMB_HOST", address.ip().to_string());
        command.env("BOMB_PORT", address.port().to_string());
        command.stdin(Stdio::null()).stdout(Stdio::null());
        self.watch(command, SOCKET_PATIENCE, || listener.accept().is_ok())
    }

    /// Runs the bot until it exits, shows a sign of life or has had its time.
    fn watch(
        &self,
        mut command: Command,
        patience: Duration,
        is_alive: impl Fn() -> bool,
    ) -> io::Result<bool> {
        let child = Child::spawn(&mut command)?;
        let deadline = Instant::now() + patience + self.startup;
        let was_alive = loop {
            let ends = self.stops.iter().copied().chain([child.exit_notice()]);
            let is_over = any_ready(ends, Some(Instant::now() + GLANCE))?;
            let is_alive = is_alive();
            if is_alive || is_over || Instant::now() >= deadline {
                break is_alive;
            }
        };
        child.terminate();
        child.finish(Instant::now() + GRACE);
        Ok(was_alive)
    }

    fn is_stopped(&self) -> bool {
        any_ready(self.stops.iter().copied(), Some(Instant::now())).unwrap_or(true)
    }
}
