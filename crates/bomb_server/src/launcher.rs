//! Starting bots, one at a time, so that each connection is known to be the last one started.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use child_process::Child;
use referee_clock::{Moment, poll_until};
use rustix::event::{PollFd, PollFlags};

use crate::bot_spec::BotSpec;
use crate::log::Log;
use crate::net::Channel;
use crate::options::Options;
use crate::relay::Relay;

const OUR_BOT: &str = "bomb_bot";
/// A bot on stdio does not connect, so its first output is the sign that it has started. One that
/// has written nothing by this time is taken to be waiting for a state.
const FIRST_OUTPUT_PATIENCE: Duration = Duration::from_secs(1);
/// How long a bot's exit may follow the closing of its output.
pub(crate) const EXIT_PATIENCE: Duration = Duration::from_millis(200);

/// Why a bot never took its seat. Scripts find the seat at the start of the message.
#[derive(Debug, thiserror::Error)]
#[error("seat {seat}: {cause}")]
pub struct LaunchError {
    seat: usize,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("cannot start the bot \"{0}\": {1}")]
    CannotStart(String, io::Error),
    #[error("{}", child_process::missing_sibling(OUR_BOT, .0))]
    OursIsMissing(io::Error),
    #[error("the bot \"{0}\" ended without connecting ({1})")]
    Ended(String, String),
    #[error("the bot \"{0}\" did not connect to BOMB_HOST and BOMB_PORT within {1:?}")]
    NeverConnected(String, Duration),
    #[error("the bot \"{0}\" closed its stdout before the game")]
    ClosedOutput(String),
}

/// A bot's process. Dropping it ends the bot.
pub(crate) struct Launched {
    pub(crate) spec: BotSpec,
    pub(crate) process: Child,
}

/// The way by which a bot that has been started will come.
enum Route {
    SharedPort,
    PrivatePort(TcpListener),
    Stdio(Channel),
}

/// A bot that has been started and has yet to take its seat.
struct Starting {
    bot: Launched,
    route: Route,
    deadline: Moment,
    stderr: Relay,
}

pub(crate) struct Launcher {
    /// The server's port, unless each bot gets its own.
    shared_address: Option<SocketAddr>,
    connect_time: Duration,
    startup: Duration,
    log: Log,
    queue: VecDeque<(BotSpec, Command)>,
    starting: Option<Starting>,
    /// How many bots have left the queue.
    started: usize,
    /// Counts our own bots, to tell their names apart.
    ours: u32,
}

impl Launcher {
    /// A launcher with every `--bot` queued, for a server at `address`.
    pub(crate) fn new(options: &Options, address: SocketAddr, log: Log) -> Self {
        let queued = |(seat, spec): (usize, &BotSpec)| {
            let command = child_process::bot_command(seat, &spec.command_line);
            (spec.clone(), command)
        };
        Self {
            shared_address: (!options.private_seats).then_some(address),
            connect_time: options.connect_time + options.startup,
            startup: options.startup,
            log,
            queue: options.bots.iter().enumerate().map(queued).collect(),
            starting: None,
            started: 0,
            ours: 0,
        }
    }

    /// Queues the `bomb_bot` that lies beside this program, or else the one on `PATH`.
    pub(crate) fn enqueue_ours(&mut self, level: &str) {
        let mut command = Command::new(child_process::sibling(OUR_BOT));
        self.ours += 1;
        command.args(["--level", level, "--name", &format!("{level}{}", self.ours)]);
        self.queue.push_back((BotSpec::parse(OUR_BOT), command));
    }

    /// Whether only launched bots may join.
    pub(crate) fn has_private_seats(&self) -> bool {
        self.shared_address.is_none()
    }

    /// How many bots are still to take their seats.
    pub(crate) fn expected(&self) -> usize {
        self.queue.len() + usize::from(self.starting.is_some())
    }

    /// Whether the bot that is awaited has had its chance.
    pub(crate) fn is_overdue(&self) -> bool {
        self.starting.as_ref().is_some_and(|starting| {
            Moment::now() >= starting.deadline || starting.has_gone_silent()
        })
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        match &self.starting {
            Some(starting) => Some(starting.deadline),
            None => (!self.queue.is_empty()).then(Moment::now),
        }
    }

    /// The descriptors that become readable when the awaited bot comes or ends.
    pub(crate) fn notices(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.starting.iter().flat_map(|starting| {
            let route = match &starting.route {
                Route::SharedPort => None,
                Route::PrivatePort(listener) => Some(listener.as_fd()),
                Route::Stdio(pipes) => Some(pipes.as_fd()),
            };
            route
                .into_iter()
                .chain([starting.bot.process.exit_notice()])
        })
    }

    /// Hands over the bot that is awaited on the server's port, since a connection has come there
    /// from this machine.
    pub(crate) fn claim(&mut self) -> Option<Launched> {
        let is_shared = |starting: &mut Starting| matches!(starting.route, Route::SharedPort);
        Some(self.starting.take_if(is_shared)?.bot)
    }

    /// Hands over the bot that is awaited, if it has come by a way of its own.
    pub(crate) fn take_arrival(&mut self, overdue: bool) -> Option<(Channel, Launched)> {
        let starting = self.starting.as_ref()?;
        let socket = match &starting.route {
            Route::PrivatePort(listener) => Some(listener.accept().ok()?.0),
            Route::Stdio(pipes) if has_input(pipes) => None,
            Route::Stdio(_) if overdue && !starting.has_gone_silent() => None,
            Route::Stdio(_) | Route::SharedPort => return None,
        };
        let Starting { bot, route, .. } = self.starting.take()?;
        match route {
            Route::Stdio(pipes) => Some((pipes, bot)),
            _ => Some((Channel::Socket(socket?), bot)),
        }
    }

    /// Ends the bot that is awaited, and fails with the reason, if there is such a bot.
    pub(crate) fn give_up(&mut self) -> Result<(), LaunchError> {
        let Some(Starting { bot, stderr, .. }) = self.starting.take() else {
            return Ok(());
        };
        let line = bot.spec.command_line;
        Err(
            self.failure(match bot.process.finish(Instant::now() + EXIT_PATIENCE) {
                Some(status) => match stderr.last_line() {
                    Some(last) => Cause::Ended(line, format!("{status}; its last words: {last}")),
                    None => Cause::Ended(line, status.to_string()),
                },
                None if bot.spec.on_stdio => Cause::ClosedOutput(line),
                None => Cause::NeverConnected(line, self.connect_time),
            }),
        )
    }

    /// Starts the next bot, unless one is awaited.
    pub(crate) fn start_next(&mut self) -> Result<(), LaunchError> {
        if self.starting.is_none()
            && let Some((spec, command)) = self.queue.pop_front()
        {
            self.started += 1;
            let line = spec.command_line.clone();
            let started = self.start(spec, command);
            let cannot_start = |error| match line.as_str() {
                OUR_BOT => self.failure(Cause::OursIsMissing(error)),
                _ => self.failure(Cause::CannotStart(line, error)),
            };
            self.starting = Some(started.map_err(cannot_start)?);
        }
        Ok(())
    }

    fn start(&self, spec: BotSpec, mut command: Command) -> io::Result<Starting> {
        command.stderr(Stdio::piped());
        let (mut process, route, patience) = if spec.on_stdio {
            let (process, pipes) = spawn_on_stdio(command)?;
            (process, pipes, FIRST_OUTPUT_PATIENCE + self.startup)
        } else {
            let (process, port) = spawn_for_port(command, self.shared_address)?;
            (process, port, self.connect_time)
        };
        let stderr = process.take_stderr().expect("stderr is piped");
        let prefix = spec.label.as_ref().unwrap_or(&spec.command_line).clone();
        Ok(Starting {
            stderr: Relay::start(stderr, prefix, self.log.clone())?,
            bot: Launched { spec, process },
            route,
            deadline: Moment::now() + patience,
        })
    }

    fn failure(&self, cause: Cause) -> LaunchError {
        let seat = self.started - 1;
        LaunchError { seat, cause }
    }
}

impl Starting {
    /// Whether it has exited, or has closed its stdout with nothing written.
    fn has_gone_silent(&self) -> bool {
        let has_ended = |pipes| is_readable(pipes) && !has_input(pipes);
        self.bot.process.has_exited()
            || matches!(&self.route, Route::Stdio(pipes) if has_ended(pipes))
    }
}

fn spawn_on_stdio(mut command: Command) -> io::Result<(Child, Route)> {
    // A bot that can speak either way chooses by these.
    command.env_remove("BOMB_HOST").env_remove("BOMB_PORT");
    let mut process = Child::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
    let pipes = Channel::Pipes {
        from: process.take_stdout().expect("stdout is piped"),
        to: process.take_stdin().expect("stdin is piped"),
    };
    Ok((process, Route::Stdio(pipes)))
}

fn spawn_for_port(mut command: Command, shared: Option<SocketAddr>) -> io::Result<(Child, Route)> {
    let (address, route) = match shared {
        Some(address) => (address, Route::SharedPort),
        None => {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            listener.set_nonblocking(true)?;
            (listener.local_addr()?, Route::PrivatePort(listener))
        }
    };
    command
        .env("BOMB_HOST", address.ip().to_string())
        .env("BOMB_PORT", address.port().to_string())
        .stdin(Stdio::null())
        .stdout(Stdio::null());
    Ok((Child::spawn(&mut command)?, route))
}

fn is_readable(pipes: &Channel) -> bool {
    let mut fds = [PollFd::new(pipes, PollFlags::IN)];
    poll_until(&mut fds, Some(Moment::now())).unwrap_or(false)
}

fn has_input(pipes: &Channel) -> bool {
    rustix::io::ioctl_fionread(pipes).is_ok_and(|bytes| bytes > 0)
}
