//! A child in a process group of its own.

use std::io::{PipeReader, Read};
use std::mem;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGTTIN, SIGTTOU};

use crate::ignored::stop_ignoring;
use crate::refusal::StartError;
use crate::usage::{Usage, reap};
use crate::{exit_notice, groups};

/// Dropping it kills the whole group at once and reaps the program.
#[derive(Debug)]
pub(crate) struct Child {
    pub pid: Pid,
    exit_notice: PipeReader,
    reaped: bool,
}

impl Child {
    /// Starts `command`, with the streams and environment set on it.
    pub fn spawn(mut command: Command, lends_terminal: bool) -> Result<Self, StartError> {
        if lends_terminal {
            // Being stopped by these is how a child asks. tmux and `$(...)` leave them ignored.
            stop_ignoring(SIGTTIN, &mut command);
            stop_ignoring(SIGTTOU, &mut command);
        }
        let (exit_notice, notifier) = groups::pipe()?;
        let mut leaders = groups::leaders();
        let process = command.process_group(0).spawn().map_err(|error| {
            let folder = command.get_current_dir().unwrap_or(Path::new("."));
            StartError::of(error, command.get_program().as_ref(), folder)
        })?;
        let pid = Pid::from_child(&process);
        leaders.push(pid);
        drop(leaders);
        let child = Self {
            pid,
            exit_notice,
            reaped: false,
        };
        exit_notice::watch(pid, notifier, lends_terminal)?;
        Ok(child)
    }

    pub fn exit_notice(&self) -> BorrowedFd<'_> {
        self.exit_notice.as_fd()
    }

    pub fn terminate(&self) {
        // This fails only when the group has already ended.
        let _ = kill_process_group(self.pid, Signal::TERM);
    }

    pub fn kill_and_reap(&mut self) -> Option<(ExitStatus, Usage)> {
        // Once reaped, the id may belong to another process.
        if mem::replace(&mut self.reaped, true) {
            return None;
        }
        groups::kill(self.pid);
        // The thread that waits must be done with the id before reaping frees it.
        let _ = self.exit_notice.read_to_end(&mut Vec::new());
        let mut leaders = groups::leaders();
        leaders.retain(|&leader| leader != self.pid);
        let (_, status, usage) = reap(self.pid.as_raw_nonzero().get()).ok()?;
        Some((status, usage))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill_and_reap();
    }
}
