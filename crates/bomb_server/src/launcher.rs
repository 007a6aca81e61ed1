//! Starting bots one at a time, and knowing each when it comes.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{TcpListener, TcpStream};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::Command;
use std::time::Duration;

use formats::{Account, End, Game, Orders, Ruling, Terms};
use launch::{Launch, Moment, NEVER_CONNECTS, Pipes, Process, Spec, StartError, any_readable};

use crate::log::Log;
use crate::net::Channel;
use crate::options::Options;
use crate::relay::Relay;

const OUR_BOT: &str = Game::Bomb.player();

/// A bot on stdio does not connect, so its first output is the sign that it has started. One that
/// has written nothing by this time is taken to be waiting for a state.
const FIRST_OUTPUT_PATIENCE: Duration = Duration::from_secs(1);

/// How long a bot's exit may follow the closing of its output.
pub(crate) const EXIT_PATIENCE: Duration = Duration::from_millis(200);

/// Why a bot never took its seat. Scripts find the seat at the start of the message.
#[derive(Debug, thiserror::Error)]
#[error("seat {seat}: {message}")]
pub(crate) struct LaunchError {
    seat: usize,
    message: String,
    /// `None` if the machine is to blame.
    account: Option<Account>,
}

impl LaunchError {
    pub(crate) fn into_ruling(self) -> Result<Ruling, Self> {
        match self.account {
            Some(account) => Ok(Ruling::EmptySeat(self.seat, account)),
            None => Err(self),
        }
    }
}

/// A bot's process. Dropping it ends the bot.
pub(crate) struct Launched {
    pub(crate) spec: Spec,
    pub(crate) process: Process,
}

struct Queued {
    spec: Spec,
    command: Command,
    terms: Option<Terms>,
}

/// A bot that has been started and has yet to take its seat.
struct Starting {
    bot: Launched,
    deadline: Moment,
}

pub(crate) struct Launcher {
    has_private_seats: bool,
    logs_stderr: bool,
    connect_time: Duration,
    startup: Duration,
    log: Log,
    queue: VecDeque<Queued>,
    starting: Option<Starting>,
    /// How many bots have left the queue.
    started: usize,
    /// Counts our own bots, to tell their names apart.
    ours: u32,
}

impl Launcher {
    /// A launcher with every `--bot` queued.
    pub(crate) fn new(options: &Options, orders: Option<Orders>, log: Log) -> Self {
        let logs_stderr =
            options.record.is_some() && orders.as_ref().is_none_or(|orders| !orders.hides_stderr);
        let mut seats = orders.into_iter().flat_map(|orders| orders.seats);
        let queued = |spec: &Spec| {
            let (name, terms) = seats.next().map(|seat| (seat.name, seat.terms)).unzip();
            let folder = terms.as_ref().and_then(|terms| terms.folder.as_deref());
            Queued {
                command: launch::command(&spec.line, folder),
                spec: Spec {
                    label: name.map(plain_text::inert).or(spec.label.clone()),
                    ..spec.clone()
                },
                terms,
            }
        };
        Self {
            has_private_seats: options.private_seats,
            logs_stderr,
            connect_time: options.connect_time + options.startup,
            startup: options.startup,
            log,
            queue: options.bots.iter().map(queued).collect(),
            starting: None,
            started: 0,
            ours: 0,
        }
    }

    /// Queues the `bomb_bot` that lies beside this program, or else the one on `PATH`.
    pub(crate) fn enqueue_ours(&mut self, level: &str) {
        let mut command = Command::new(launch::sibling(OUR_BOT));
        self.ours += 1;
        command.args(["--level", level, "--name", &format!("{level}{}", self.ours)]);
        let spec = Spec::unlabelled(OUR_BOT);
        self.queue.push_back(Queued {
            spec,
            command,
            terms: None,
        });
    }

    /// Whether only launched bots may join.
    pub(crate) fn has_private_seats(&self) -> bool {
        self.has_private_seats
    }

    /// How many bots are still to take their seats.
    pub(crate) fn expected(&self) -> usize {
        self.queue.len() + usize::from(self.starting.is_some())
    }

    /// Whether the bot that is awaited has had its chance.
    pub(crate) fn is_overdue(&self) -> bool {
        let starting = self.starting.as_ref();
        starting.is_some_and(|it| Moment::now() >= it.deadline || it.has_gone_silent())
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        match &self.starting {
            Some(starting) => Some(starting.deadline),
            None => (!self.queue.is_empty()).then(Moment::now),
        }
    }

    /// The descriptors that become readable when the awaited bot comes or ends.
    pub(crate) fn notices(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.starting.iter().flat_map(|Starting { bot, .. }| {
            let Process { port, output, .. } = &bot.process;
            let ways = port
                .iter()
                .map(AsFd::as_fd)
                .chain(output.iter().map(AsFd::as_fd));
            ways.chain([bot.process.exit_notice()])
        })
    }

    /// Hands over the bot that is awaited, if it is what has come to the server's own port from
    /// this machine. Where the system cannot tell, it is taken to be.
    pub(crate) fn claim(&mut self, stream: &TcpStream) -> Option<Launched> {
        let is_it = |Starting { bot, .. }: &mut Starting| {
            !bot.spec.on_stdio && bot.process.has_dialled(stream) != Some(false)
        };
        let mut bot = self.starting.take_if(is_it)?.bot;
        bot.process.port = None;
        Some(bot)
    }

    /// Hands over the bot that is awaited, if it has come by a way of its own.
    pub(crate) fn take_arrival(
        &mut self,
        overdue: bool,
    ) -> Result<Option<(Channel, Launched)>, LaunchError> {
        let Some(starting) = &mut self.starting else {
            return Ok(None);
        };
        let is_seated = starting.has_written() || overdue && !starting.has_gone_silent();
        let process = &mut starting.bot.process;
        let channel = match process.port.as_ref().map(TcpListener::accept) {
            Some(Ok((socket, _))) => Some(Channel::Socket(socket)),
            Some(Err(error))
                if !matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::ConnectionAborted
                ) =>
            {
                self.starting = None;
                return Err(
                    self.failure(format!("cannot take the bot's connection: {error}"), None)
                );
            }
            None if is_seated => (process.output.take().zip(process.input.take()))
                .map(|(from, to)| Channel::Pipes { from, to }),
            _ => return Ok(None),
        };
        process.port = None;
        Ok(channel.zip(self.starting.take().map(|starting| starting.bot)))
    }

    /// Ends the bot that is awaited, and fails with the reason, if there is such a bot.
    pub(crate) fn give_up(&mut self) -> Result<(), LaunchError> {
        let Some(Starting {
            bot: Launched { spec, process },
            ..
        }) = self.starting.take()
        else {
            return Ok(());
        };
        let exit = process.finish(Moment::now() + EXIT_PATIENCE);
        let (deed, cause) = match exit.status {
            Some(status) => {
                let words = exit
                    .last_words()
                    .map(|last| format!("; its last words: {last}"));
                let deed = format!(
                    "ended without connecting ({status}{})",
                    words.unwrap_or_default()
                );
                (deed, "it exits without connecting")
            }
            None if spec.on_stdio => (
                "closed its stdout before the game".to_owned(),
                "it closes its stdout",
            ),
            None => (
                format!(
                    "did not connect to BOMB_HOST and BOMB_PORT within {:?}",
                    self.connect_time
                ),
                NEVER_CONNECTS,
            ),
        };
        let account = exit
            .into_account()
            .ok()
            .map(|account| match account.end.offence() {
                Some(_) => account,
                None => Account {
                    end: End::CannotStart(cause.to_owned()),
                    ..account
                },
            });
        Err(self.failure(format!("the bot \"{}\" {deed}", spec.line), account))
    }

    /// Starts the next bot, unless one is awaited.
    pub(crate) fn start_next(&mut self) -> Result<(), LaunchError> {
        let Some(Queued {
            spec,
            command,
            terms,
        }) = self
            .starting
            .is_none()
            .then(|| self.queue.pop_front())
            .flatten()
        else {
            return Ok(());
        };
        self.started += 1;
        let (pipes, patience) = match spec.on_stdio {
            true => (Pipes::Plain, FIRST_OUTPUT_PATIENCE + self.startup),
            false => (Pipes::None, self.connect_time),
        };
        let mut launch = Launch::new(command, pipes)
            .under(terms.as_ref())
            .logging_stderr(self.logs_stderr)
            .with_port(!spec.on_stdio);
        if terms.is_none() {
            let prefix = spec.label.as_ref().unwrap_or(&spec.line);
            launch = launch.echoing(Relay::new(prefix.clone(), self.log.clone()));
        }
        let process = launch
            .start()
            .map_err(|error| self.cannot_start(&spec.line, error))?;
        let (bot, deadline) = (Launched { spec, process }, Moment::now() + patience);
        self.starting = Some(Starting { bot, deadline });
        Ok(())
    }

    fn cannot_start(&self, line: &str, error: StartError) -> LaunchError {
        let message = match line {
            OUR_BOT => launch::missing_sibling(OUR_BOT, &error),
            _ => format!("cannot start the bot \"{line}\": {error}"),
        };
        self.failure(
            message,
            match error {
                StartError::Program(cause) => Some(End::CannotStart(cause).into()),
                StartError::Machine(_) => None,
            },
        )
    }

    fn failure(&self, message: String, account: Option<Account>) -> LaunchError {
        LaunchError {
            seat: self.started - 1,
            message,
            account,
        }
    }
}

impl Starting {
    fn has_written(&self) -> bool {
        let output = self.bot.process.output.as_ref();
        output.is_some_and(|pipe| rustix::io::ioctl_fionread(pipe).is_ok_and(|bytes| bytes > 0))
    }

    /// Whether it has exited, or has closed its stdout with nothing written.
    fn has_gone_silent(&self) -> bool {
        let process = &self.bot.process;
        let is_readable = any_readable(process.output.iter().map(AsFd::as_fd), Some(Moment::now()));
        process.has_exited() || is_readable && !self.has_written()
    }
}
