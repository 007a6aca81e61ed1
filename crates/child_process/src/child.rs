//! The owner of one child and of everything that it starts.

use std::io::{self, PipeReader, Read};
use std::mem;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use signal_hook::consts::{SIGTTIN, SIGTTOU};

use crate::ignored::stop_ignoring;
use crate::refusal::explained;
use crate::waiting::readable_by;
use crate::watcher::watch;
use crate::{groups, wrapper};

/// The time for a bot's wrapper to end the bot. It needs a millisecond, unless the machine is busy.
const WRAPPER_GRACE: Duration = Duration::from_secs(5);

/// A running program that leads its own process group.
///
/// Dropping it kills the whole group at once and reaps the program.
#[derive(Debug)]
pub struct Child {
    process: process::Child,
    exit_notice: PipeReader,
    is_wrapper: bool,
    reaped: bool,
}

impl Child {
    /// Starts `command`, with the streams and environment set on it.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Self::start(command, false)
    }

    /// Like [`spawn`](Self::spawn), for a child that may use the terminal. It is given the terminal
    /// when it asks for it, if this process is in the foreground, and Ctrl-C and Ctrl-Z still act
    /// on both. Call [`reclaim_terminal`](crate::reclaim_terminal) before reading the keyboard.
    pub fn spawn_sharing_terminal(command: &mut Command) -> io::Result<Self> {
        // Being stopped by these is how a child asks. tmux and `$(...)` leave them ignored.
        stop_ignoring(SIGTTIN, command);
        stop_ignoring(SIGTTOU, command);
        Self::start(command, true)
    }

    fn start(command: &mut Command, lends_terminal: bool) -> io::Result<Self> {
        let (exit_notice, notifier) = groups::pipe()?;
        let process = {
            let mut leaders = groups::leaders();
            let process = (command.process_group(0).spawn())
                .map_err(|error| explained(error, command.get_program().as_ref()))?;
            leaders.push(Pid::from_child(&process));
            process
        };
        let child = Self {
            process,
            exit_notice,
            is_wrapper: wrapper::is_wrapped(command),
            reaped: false,
        };
        watch(child.pid(), notifier, lends_terminal)?;
        Ok(child)
    }

    /// The child's input, if it was piped. Dropping it gives the child end of file.
    pub fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.process.stdin.take()
    }

    /// The child's output, if it was piped.
    pub fn take_stdout(&mut self) -> Option<ChildStdout> {
        self.process.stdout.take()
    }

    /// The child's error output, if it was piped.
    pub fn take_stderr(&mut self) -> Option<ChildStderr> {
        self.process.stderr.take()
    }

    /// A descriptor to poll for input: it is ready from the moment the program exits.
    pub fn exit_notice(&self) -> BorrowedFd<'_> {
        self.exit_notice.as_fd()
    }

    /// Whether the program itself has exited. Others in its group may still run.
    pub fn has_exited(&self) -> bool {
        readable_by(self.exit_notice(), Instant::now())
    }

    /// Sends SIGTERM to the group. A referee needs this before [`finish`](Self::finish),
    /// because its bots are in groups that only it knows.
    pub fn terminate(&self) {
        // This fails only when the group has already ended.
        let _ = kill_process_group(self.pid(), Signal::TERM);
    }

    /// Lets the program exit by `deadline`, then kills what is left of its group.
    ///
    /// Gives its status, or `None` if it had to be killed.
    pub fn finish(mut self, deadline: Instant) -> Option<ExitStatus> {
        drop(self.take_stdin());
        let exited = readable_by(self.exit_notice(), deadline);
        self.kill_and_reap().filter(|_| exited)
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    fn kill_and_reap(&mut self) -> Option<ExitStatus> {
        // Once reaped, the id may belong to another process.
        if mem::replace(&mut self.reaped, true) {
            return None;
        }
        if self.is_wrapper {
            // The bot shares the group, and it is for the wrapper to end it.
            let _ = kill_process(self.pid(), Signal::TERM);
            // The system stops the whole group if the bot reaches for the terminal.
            let _ = kill_process(self.pid(), Signal::CONT);
            readable_by(self.exit_notice(), Instant::now() + WRAPPER_GRACE);
        }
        let pid = self.pid();
        let mut leaders = groups::leaders();
        groups::kill(pid);
        leaders.retain(|&leader| leader != pid);
        drop(leaders);
        // The watcher must be done with the id before reaping frees it.
        let _ = self.exit_notice.read_to_end(&mut Vec::new());
        self.process.wait().ok()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill_and_reap();
    }
}
