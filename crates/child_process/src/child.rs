//! The owner of one child and of everything that it starts.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::mem;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::waiting::readable_by;
use crate::{groups, wrapper};

const WATCHER_STACK: usize = 64 * 1024;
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
        let (exit_notice, notifier) = io::pipe()?;
        let process = {
            let mut leaders = groups::leaders();
            let process = command.process_group(0).spawn()?;
            leaders.push(Pid::from_child(&process));
            process
        };
        let child = Self {
            process,
            exit_notice,
            is_wrapper: wrapper::is_wrapped(command),
            reaped: false,
        };
        watch(child.pid(), notifier)?;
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
            self.terminate();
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

/// Closes `notifier` when the process exits, without reaping it.
///
/// A thread is the one way to do this that Linux and macOS share, short of taking over SIGCHLD.
fn watch(pid: Pid, notifier: PipeWriter) -> io::Result<()> {
    let wait = move || {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        // An error means that the process is already reaped, which is an exit too.
        let _ = retry_on_intr(|| waitid(WaitId::Pid(pid), options));
        drop(notifier);
    };
    thread::Builder::new()
        .stack_size(WATCHER_STACK)
        .spawn(wait)
        .map(drop)
}
