//! Starting bots, one at a time, so that each connection is known to be the last one started.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::os::fd::BorrowedFd;
use std::process::{ChildStderr, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use child_process::Child;

use crate::log::Log;

const OUR_BOT: &str = "bomb_bot";
/// A longer line on a bot's stderr is relayed in parts.
const LONGEST_REMARK: u64 = 1024;
/// A bot's stderr is read for this many lines, then left for a moment, so that a flood costs little.
const REMARKS_AT_ONCE: u64 = 64;
const RELAY_REST: Duration = Duration::from_millis(5);
const LAST_WORDS_PATIENCE: Duration = Duration::from_millis(100);

/// Why a bot never took its seat.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// The system could not run it.
    #[error("cannot start the bot \"{0}\": {1}")]
    CannotStart(String, io::Error),
    /// It ended first.
    #[error("the bot \"{0}\" ended without connecting ({1})")]
    Ended(String, String),
    /// Its time ran out.
    #[error("the bot \"{0}\" did not connect to BOMB_HOST and BOMB_PORT within {1:?}")]
    NeverConnected(String, Duration),
}

/// A bot that has been started and has yet to connect.
struct Starting {
    label: String,
    process: Child,
    deadline: Instant,
    last_words: Receiver<String>,
}

pub(crate) struct Launcher {
    address: SocketAddr,
    patience: Duration,
    log: Log,
    queue: VecDeque<(String, Command)>,
    starting: Option<Starting>,
    /// Counts our own bots, to tell their names apart.
    ours: u32,
}

impl Launcher {
    pub(crate) fn new(address: SocketAddr, patience: Duration, log: Log) -> Self {
        Self {
            address,
            patience,
            log,
            queue: VecDeque::new(),
            starting: None,
            ours: 0,
        }
    }

    pub(crate) fn enqueue(&mut self, command_line: &str) {
        let command = child_process::command(command_line);
        self.queue.push_back((command_line.to_owned(), command));
    }

    /// Queues the `bomb_bot` that lies beside this program, or else the one on `PATH`.
    pub(crate) fn enqueue_ours(&mut self, level: &str) {
        let mut command = Command::new(child_process::sibling(OUR_BOT));
        self.ours += 1;
        command.args(["--level", level, "--name", &format!("{level}{}", self.ours)]);
        self.queue.push_back((OUR_BOT.to_owned(), command));
    }

    /// How many bots are still to connect.
    pub(crate) fn expected(&self) -> usize {
        self.queue.len() + usize::from(self.starting.is_some())
    }

    /// Whether the bot that is awaited has had its chance.
    pub(crate) fn is_overdue(&self, now: Instant) -> bool {
        let overdue = |bot: &Starting| now >= bot.deadline || bot.process.has_exited();
        self.starting.as_ref().is_some_and(overdue)
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        match &self.starting {
            Some(bot) => Some(bot.deadline),
            None => (!self.queue.is_empty()).then(Instant::now),
        }
    }

    pub(crate) fn exit_notice(&self) -> Option<BorrowedFd<'_>> {
        Some(self.starting.as_ref()?.process.exit_notice())
    }

    /// Hands over the bot that is awaited, since a connection has come from this machine.
    pub(crate) fn claim(&mut self) -> Option<Child> {
        Some(self.starting.take()?.process)
    }

    /// Ends the bot that is awaited, and fails with the reason, if there is such a bot.
    pub(crate) fn give_up(&mut self) -> Result<(), LaunchError> {
        let Some(bot) = self.starting.take() else {
            return Ok(());
        };
        Err(match bot.process.finish(Instant::now()) {
            Some(status) => LaunchError::Ended(bot.label, epitaph(status, &bot.last_words)),
            None => LaunchError::NeverConnected(bot.label, self.patience),
        })
    }

    /// Starts the next bot, unless one is awaited.
    pub(crate) fn start_next(&mut self) -> Result<(), LaunchError> {
        if self.starting.is_none()
            && let Some((label, command)) = self.queue.pop_front()
        {
            let started = self.start(&label, command);
            self.starting = Some(started.map_err(|error| LaunchError::CannotStart(label, error))?);
        }
        Ok(())
    }

    fn start(&self, label: &str, mut command: Command) -> io::Result<Starting> {
        command
            .env("BOMB_HOST", self.address.ip().to_string())
            .env("BOMB_PORT", self.address.port().to_string())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let mut process = Child::spawn(&mut command)?;
        let (farewell, last_words) = mpsc::channel();
        if let Some(stderr) = process.take_stderr() {
            let (label, log) = (label.to_owned(), self.log.clone());
            thread::Builder::new().spawn(move || farewell.send(relay(stderr, &label, &log)))?;
        }
        Ok(Starting {
            label: label.to_owned(),
            process,
            deadline: Instant::now() + self.patience,
            last_words,
        })
    }
}

/// Copies a bot's stderr to the log until it ends, and returns the last line.
fn relay(stderr: ChildStderr, label: &str, log: &Log) -> String {
    let mut stderr = BufReader::new(stderr);
    let mut last = String::new();
    for count in 1.. {
        let mut line = Vec::new();
        let read = (&mut stderr)
            .take(LONGEST_REMARK)
            .read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) {
            break;
        }
        if !line.trim_ascii().is_empty() {
            last = plain_text::inert(line.trim_ascii_end());
            log.write(format_args!("[{label}] {last}"));
        }
        if count % REMARKS_AT_ONCE == 0 {
            thread::sleep(RELAY_REST);
        }
    }
    last
}

fn epitaph(status: ExitStatus, last_words: &Receiver<String>) -> String {
    match last_words.recv_timeout(LAST_WORDS_PATIENCE) {
        Ok(words) if !words.is_empty() => format!("{status}; its last words: {words}"),
        _ => status.to_string(),
    }
}
