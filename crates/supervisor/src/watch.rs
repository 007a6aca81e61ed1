//! The supervisor's life: start the bot, watch it, end all that is left of it, and report.

use std::convert::Infallible;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::{self, ChildStderr, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use child_process::poll_until;
use rustix::event::{PollFd, PollFlags};
use rustix::process::{Pid, Resource, Rlimit, Signal, WaitOptions};
use rustix::process::{getppid, kill_process, setrlimit, wait};
use signal_hook::consts::{SIGCHLD, SIGKILL, SIGTERM};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use signal_hook::low_level::emulate_default_handler;

use crate::account::{Account, End};
use crate::brief::{Brief, Limits};
use crate::processes;

/// How often the bot's use is read, with limits to enforce and without.
const STRICT_INTERVAL: Duration = Duration::from_millis(25);
const EASY_INTERVAL: Duration = Duration::from_millis(250);
/// A referee dismisses a bot as soon as it hangs up, which may be in the middle of its traceback.
const LAST_WORDS: Duration = Duration::from_millis(50);
/// A process that SIGKILL has not ended by then is stuck in the kernel.
const KILLING_TIME: Duration = Duration::from_secs(2);
const KEPT_STDERR: usize = 4096;
/// A full pipe fits in this, so one read after the end gets all that the bot left behind.
const PIPE_BYTES: usize = 64 * 1024;

type Signals = SignalDelivery<UnixStream, WithRawSiginfo>;

/// Ends as the bot did, so that the referee reports the bot's own status.
pub(crate) fn supervise(brief: &Brief, seat: usize, line: &OsStr) -> io::Result<Infallible> {
    let (notice, notifier) = UnixStream::pair()?;
    let signals = Signals::with_pipe(notice, notifier, WithRawSiginfo, [SIGCHLD, SIGTERM])?;
    processes::adopt_orphans();
    let command = match &brief.sandboxes {
        Some(sandboxes) => sandboxes[seat].command(&brief.supervisor, &brief.folder, seat, line),
        None => Ok(child_process::command(line)),
    };
    let account = match command.and_then(|command| Watch::start(command, brief.limits, signals)) {
        Ok(watch) => watch.run()?,
        Err(error) => Account {
            end: End::CannotStart(error.to_string()),
            ..Account::default()
        },
    };
    brief.leave_account(seat, &account)?;
    let signal = match account.end {
        End::CannotStart(cause) => return Err(io::Error::other(cause)),
        End::Exited(status) => process::exit(status),
        End::Signalled(signal) => signal,
        _ => SIGKILL,
    };
    let no_core_dump = Rlimit {
        current: Some(0),
        maximum: Some(0),
    };
    setrlimit(Resource::Core, no_core_dump)?;
    emulate_default_handler(signal)?;
    process::exit(128 + signal)
}

struct Watch {
    bot: Pid,
    referee: Option<Pid>,
    limits: Limits,
    signals: Signals,
    /// `None` after end of file.
    stderr: Option<ChildStderr>,
    said: Vec<u8>,
    account: Account,
    /// How the bot's first process ended, once it is reaped.
    exit: Option<End>,
}

impl Watch {
    fn start(mut command: Command, limits: Limits, signals: Signals) -> io::Result<Self> {
        Brief::hide_from(&mut command);
        let referee = getppid();
        let mut bot = command.stderr(Stdio::piped()).spawn()?;
        // The referee must see it when the bot closes a pipe, so no copy may stay open here.
        let null = File::options().read(true).write(true).open("/dev/null")?;
        rustix::stdio::dup2_stdin(&null)?;
        rustix::stdio::dup2_stdout(&null)?;
        Ok(Self {
            bot: Pid::from_child(&bot),
            referee,
            limits,
            signals,
            stderr: bot.stderr.take(),
            said: Vec::new(),
            account: Account::default(),
            exit: None,
        })
    }

    fn run(mut self) -> io::Result<Account> {
        let end = self.await_end()?;
        self.kill_all();
        self.listen_until(Instant::now())?;
        self.measure(&[]);
        Ok(Account {
            // A bot may pass a limit and end between two readings.
            end: self.limits.passed_by(&self.account).unwrap_or(end),
            stderr: String::from_utf8_lossy(&self.said).into_owned(),
            ..self.account
        })
    }

    fn await_end(&mut self) -> io::Result<End> {
        let interval = if self.limits.are_set() {
            STRICT_INTERVAL
        } else {
            EASY_INTERVAL
        };
        let (mut next_reading, mut is_dismissed) = (Instant::now() + interval, false);
        loop {
            self.listen_until(next_reading)?;
            for signal in self.signals.pending().filter(|s| s.si_signo == SIGTERM) {
                if sender(&signal) != self.referee {
                    return Ok(End::Interrupted);
                }
                (next_reading, is_dismissed) = (Instant::now() + LAST_WORDS, true);
            }
            self.reap();
            if let Some(exit) = self.exit.take() {
                return Ok(exit);
            }
            if Instant::now() < next_reading {
                continue;
            }
            if is_dismissed || getppid() != self.referee {
                return Ok(End::Dismissed);
            }
            self.measure(&processes::descendants());
            if let Some(end) = self.limits.passed_by(&self.account) {
                return Ok(end);
            }
            next_reading = Instant::now() + interval;
        }
    }

    /// Waits for a signal, some stderr or the `deadline`.
    fn listen_until(&mut self, deadline: Instant) -> io::Result<()> {
        let watched = self.stderr.iter().map(AsFd::as_fd);
        let watched = watched.chain([self.signals.get_read().as_fd()]);
        let mut fds = Vec::from_iter(watched.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)));
        poll_until(&mut fds, Some(deadline))?;
        let is_ready = !fds[0].revents().is_empty();
        if let Some(stderr) = self.stderr.as_mut().filter(|_| is_ready) {
            let mut chunk = [0; PIPE_BYTES];
            match stderr.read(&mut chunk)? {
                0 => self.stderr = None,
                length => self.said.extend_from_slice(&chunk[..length]),
            }
            self.said
                .drain(..self.said.len().saturating_sub(KEPT_STDERR));
        }
        Ok(())
    }

    fn measure(&mut self, living: &[processes::Process]) {
        let reaped = child_process::Usage::of_children();
        let (reaped_ms, reaped_kib) = (reaped.cpu.as_millis() as u64, reaped.peak_kib);
        let living_ms: u64 = living.iter().map(|process| process.cpu_ms).sum();
        let account = &mut self.account;
        account.cpu_ms = account.cpu_ms.max(reaped_ms + living_ms);
        account.peak_kib = account.peak_kib.max(reaped_kib);
        // The plain sum is cheap to read, and never too low.
        if living.iter().map(|p| p.resident_kib).sum::<u64>() > account.peak_kib {
            account.peak_kib = account.peak_kib.max(processes::resident_kib(living));
        }
    }

    /// Reaps the children that have ended, and tells whether any is left.
    fn reap(&mut self) -> bool {
        loop {
            match wait(WaitOptions::NOHANG) {
                Ok(Some((pid, status))) if pid == self.bot => {
                    let signalled = status.terminating_signal().map(End::Signalled);
                    self.exit = signalled.or(status.exit_status().map(End::Exited));
                }
                Ok(Some(_)) => {}
                Ok(None) => return true,
                Err(_) => return false,
            }
        }
    }

    fn kill_all(&mut self) {
        let deadline = Instant::now() + KILLING_TIME;
        while self.reap() && Instant::now() < deadline {
            let living = processes::descendants();
            self.measure(&living);
            for process in living {
                // This fails only if it has just ended.
                let _ = kill_process(process.pid, Signal::KILL);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

#[allow(unsafe_code)]
fn sender(signal: &libc::siginfo_t) -> Option<Pid> {
    // SAFETY: the kernel filled the whole struct, and this reads one integer of it.
    Pid::from_raw(unsafe { signal.si_pid() }.max(0))
}
