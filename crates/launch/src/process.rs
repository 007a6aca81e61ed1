//! Starting a program, and owning it until it has ended.

use std::env;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};

use formats::{Account, End, Orders, Terms};

use crate::child::Child;
use crate::clock::{Moment, any_readable};
use crate::meter::Meter;
use crate::refusal::StartError;
use crate::sandbox::{self, Warden};
use crate::watch::{Echo, Watch};
use crate::{groups, processes, strays};

/// The share of a limit on memory that a JVM may fill with objects. The rest is for its own needs.
const JVM_HEAP_PERCENT: u64 = 60;

/// What a program's stdin and stdout are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipes {
    /// `/dev/null`.
    None,
    /// Pipes.
    Plain,
    /// Pipes, of which stdout keeps writes apart however quickly they follow each other. Only Linux
    /// has that; elsewhere two writes are told apart only if the first is read in between.
    Packets,
}

/// How to start a program.
pub struct Launch<'a> {
    command: Command,
    pipes: Pipes,
    terms: Option<&'a Terms>,
    has_port: bool,
    shares_terminal: bool,
    logs_stderr: bool,
    echo: Option<Echo>,
}

impl<'a> Launch<'a> {
    /// With nothing more said, the end of its stderr is kept, and it has our rights and no limits.
    pub fn new(command: Command, pipes: Pipes) -> Self {
        Self {
            command,
            pipes,
            terms: None,
            has_port: false,
            shares_terminal: false,
            logs_stderr: false,
            echo: None,
        }
    }

    /// With `terms` it is also measured, and nothing that it starts outlives it.
    pub fn under(self, terms: Option<&'a Terms>) -> Self {
        Self { terms, ..self }
    }

    /// Gives it a [port](Process::port) of its own, which it finds in `BOMB_HOST` and `BOMB_PORT`.
    pub fn with_port(self, has_port: bool) -> Self {
        Self { has_port, ..self }
    }

    /// Unless it has terms, it has our stderr, and is given the terminal when it asks for it.
    /// Ctrl-C and Ctrl-Z still act on both. See [`reclaim_terminal`](crate::reclaim_terminal).
    pub fn sharing_terminal(self) -> Self {
        Self {
            shares_terminal: true,
            ..self
        }
    }

    /// Keeps its stderr for [`Process::take_stderr`].
    pub fn logging_stderr(self, logs_stderr: bool) -> Self {
        Self {
            logs_stderr,
            ..self
        }
    }

    /// Copies its stderr to `echo` too.
    pub fn echoing(self, echo: impl Write + Send + 'static) -> Self {
        Self {
            echo: Some(Box::new(echo)),
            ..self
        }
    }

    /// Starts it, in a process group of its own.
    pub fn start(mut self) -> Result<Process, StartError> {
        self.set_environment();
        let shares_terminal = self.shares_terminal && self.terms.is_none();
        let (input, output, [stdin, stdout]) = self.pipes.open()?;
        if shares_terminal && self.logs_stderr {
            self.echo = Some(Box::new(io::stderr()));
        }
        let (stderr, its_stderr) = (!shares_terminal || self.logs_stderr)
            .then(groups::pipe)
            .transpose()?
            .unzip();
        let (mut command, mut warden, mut scratch) = (self.command, None, Vec::new());
        let port;
        let child = match (self.terms, its_stderr) {
            (
                Some(
                    terms @ Terms {
                        sandbox: Some(sandbox),
                        ..
                    },
                ),
                Some(its_stderr),
            ) => {
                let streams = [stdin, stdout, its_stderr.into()];
                let inside = sandbox::start(
                    &command,
                    sandbox,
                    terms.folder.as_deref(),
                    streams,
                    self.has_port,
                )?;
                (port, warden, scratch) = (inside.port, Some(inside.warden), inside.scratch);
                inside.child
            }
            (terms, its_stderr) => {
                port = self
                    .has_port
                    .then(|| offer_port(&mut command, 0))
                    .transpose()?;
                command.stdin(stdin).stdout(stdout);
                its_stderr.map(|pipe| command.stderr(pipe));
                if let Some(terms) = terms {
                    terms
                        .folder
                        .as_ref()
                        .map(|folder| command.current_dir(folder));
                    strays::keep_track_of(&mut command);
                }
                Child::spawn(command, shares_terminal)?
            }
        };
        let wardens = if warden.is_some() {
            Warden::PROCESSES
        } else {
            0
        };
        let meter = self
            .terms
            .map(|terms| Meter::new(child.pid, wardens, scratch, terms.limits));
        let watch = stderr
            .map(|stderr| {
                Watch::start(
                    stderr,
                    self.echo,
                    self.logs_stderr.then(Default::default),
                    meter,
                )
            })
            .transpose()?;
        Ok(Process {
            input,
            output,
            port,
            child,
            warden,
            watch,
            has_terms: self.terms.is_some(),
            stopped_meter: None,
        })
    }

    fn set_environment(&mut self) {
        // A bot may run a referee of its own, and one that can speak either way chooses by the others.
        for name in [Orders::VARIABLE, "BOMB_HOST", "BOMB_PORT"] {
            if env::var_os(name).is_some() && self.command.get_envs().all(|(set, _)| set != name) {
                self.command.env_remove(name);
            }
        }
        // A JVM sizes its heap by the machine, and collects no garbage until that is full.
        if let Some(kib) = self.terms.and_then(|terms| terms.limits.memory_kib) {
            let given = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
            let heap = format!("-Xmx{}k {given}", kib * JVM_HEAP_PERCENT / 100);
            self.command.env("JAVA_TOOL_OPTIONS", heap.trim_end());
        }
    }
}

/// Listens on this `port` of loopback, or on any for 0, and tells `bot` of it.
pub(crate) fn offer_port(bot: &mut Command, port: u16) -> io::Result<TcpListener> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    listener.set_nonblocking(true)?;
    let address = listener.local_addr()?;
    bot.env("BOMB_HOST", address.ip().to_string());
    bot.env("BOMB_PORT", address.port().to_string());
    Ok(listener)
}

impl Pipes {
    /// Our ends, and the program's.
    fn open(self) -> io::Result<(Option<PipeWriter>, Option<PipeReader>, [OwnedFd; 2])> {
        if self == Self::None {
            let null = File::options().read(true).write(true).open("/dev/null")?;
            return Ok((None, None, [null.try_clone()?.into(), null.into()]));
        }
        let ((stdin, input), (output, stdout)) = (groups::pipe()?, groups::pipe()?);
        #[cfg(target_os = "linux")]
        if self == Self::Packets {
            // Some kernels have no such pipes, and a plain one has to do.
            let _ = rustix::fs::fcntl_setfl(&stdout, rustix::fs::OFlags::DIRECT);
        }
        Ok((Some(input), Some(output), [stdin.into(), stdout.into()]))
    }
}

/// A running program. Dropping it kills the program and what it has started.
pub struct Process {
    /// Its stdin, until that is taken. Dropping it gives the program end of file.
    pub input: Option<PipeWriter>,
    /// Its stdout, until that is taken.
    pub output: Option<PipeReader>,
    /// Where it is to connect, until that is taken. Accepting does not wait.
    pub port: Option<TcpListener>,
    child: Child,
    warden: Option<Warden>,
    watch: Option<Watch>,
    has_terms: bool,
    /// With whether the bot had ended by the time that it was stopped.
    stopped_meter: Option<(Meter, bool)>,
}

/// How a program ended.
#[derive(Debug)]
pub struct Exit {
    /// `None` if it had to be killed.
    pub status: Option<ExitStatus>,
    /// Its figures are those of its game if it had terms, and of its whole life otherwise.
    pub account: Account,
    /// What kept its limits from being enforced. The game must then not count.
    pub trouble: Option<io::Error>,
    /// What [`Process::take_stderr`] had yet to give.
    pub last_stderr: Vec<String>,
}

impl Process {
    /// A descriptor to poll for input: it is ready from the moment the program exits.
    pub fn exit_notice(&self) -> BorrowedFd<'_> {
        self.child.exit_notice()
    }

    /// Whether the program itself has exited. Others in its group may still run.
    pub fn has_exited(&self) -> bool {
        any_readable([self.exit_notice()], Some(Moment::now()))
    }

    /// Whether it was started [under](Launch::under) terms.
    pub fn has_terms(&self) -> bool {
        self.has_terms
    }

    /// How much it has written to stderr so far.
    pub fn stderr_bytes(&self) -> usize {
        self.watch
            .as_ref()
            .map_or(0, |watch| watch.seen().stderr_bytes)
    }

    /// The lines that it has written to stderr since the last call, made inert, if that is
    /// [logged](Launch::logging_stderr).
    pub fn take_stderr(&self) -> Vec<String> {
        self.watch
            .as_ref()
            .map(Watch::take_lines)
            .unwrap_or_default()
    }

    /// Whether it is at the far end of `stream`, if the system can tell.
    pub fn has_dialled(&self, stream: &TcpStream) -> Option<bool> {
        processes::has_dialled(self.child.pid, stream)
    }

    /// Sends SIGTERM to its group. A referee needs this, because its bots are in groups that only it knows.
    pub fn terminate(&self) {
        self.child.terminate();
    }

    /// Takes the last reading. Call it before the bot is told that its game is over, since what it
    /// does after that counts for nothing.
    pub fn stop_meter(&mut self) {
        if let Some(mut meter) = self
            .watch
            .as_ref()
            .and_then(|watch| watch.seen().meter.take())
        {
            meter.read();
            self.stopped_meter = Some((meter, self.has_exited()));
        }
    }

    /// Closes its input, lets it exit by `deadline`, and then kills what is left of it.
    pub fn finish(mut self, deadline: Moment) -> Exit {
        self.stop_meter();
        drop(self.input.take());
        let has_exited = any_readable([self.exit_notice()], Some(deadline));
        let reaped = self.end();
        let reaped = self.warden.take().and_then(Warden::last_word).or(reaped);
        let (status, mut usage) = reaped.unwrap_or_default();
        let status = Some(status).filter(|_| has_exited);
        let signalled = status
            .and_then(|status| status.signal())
            .map(End::Signalled);
        let mut end = signalled.or(status.and_then(|status| status.code()).map(End::Exited));
        let mut trouble = None;
        if let Some((mut meter, had_ended)) = self.stopped_meter.take() {
            if had_ended {
                meter.add_last(usage);
            }
            (end, usage, trouble) = (meter.offence().or(end), meter.usage, meter.trouble);
        }
        let stderr = self.watch.as_ref().map(|watch| {
            watch.drain();
            String::from_utf8_lossy(&watch.seen().tail).into_owned()
        });
        let account = Account {
            cpu_ms: usage.cpu.as_millis() as u64,
            peak_kib: usage.peak_kib,
            end: end.unwrap_or(End::Dismissed),
            stderr: stderr.unwrap_or_default(),
        };
        Exit {
            status,
            account,
            trouble,
            last_stderr: self.take_stderr(),
        }
    }

    fn end(&mut self) -> Option<(ExitStatus, crate::Usage)> {
        // The meter must be done with the id before reaping frees it.
        self.watch
            .iter()
            .for_each(|watch| watch.seen().meter = None);
        let reaped = self.child.kill_and_reap()?;
        if self.has_terms {
            strays::end_all_but(&groups::leaders());
        }
        Some(reaped)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

impl Exit {
    /// Its account, unless there was [trouble](Self::trouble).
    pub fn into_account(self) -> io::Result<Account> {
        let unenforced =
            |error| io::Error::other(format!("cannot hold a bot to its limits: {error}"));
        self.trouble.map(unenforced).map_or(Ok(self.account), Err)
    }

    /// The last line of its stderr that is not blank. It is the program's own text, and not yet inert.
    pub fn last_words(&self) -> Option<&str> {
        let mut lines = self.account.stderr.lines().map(str::trim);
        lines.rfind(|line| !line.is_empty())
    }
}
