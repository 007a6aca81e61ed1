//! The list of this process's living groups, so that an interrupt can end them from any thread.

use std::io::{self, PipeReader, PipeWriter};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

/// A leader stays unreaped while it is listed, so its id cannot have passed to a stranger.
static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// While the guard is held, no child starts and none is reaped.
pub(crate) fn leaders() -> MutexGuard<'static, Vec<Pid>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A pipe that no [`Process`](crate::Process) inherits. On macOS [`io::pipe`] takes two steps, and a
/// child that another thread starts between them would hold the pipe open.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let _no_child_starts = leaders();
    io::pipe()
}

/// Kills a group, and its leader by name in case it has moved to another.
pub(crate) fn kill(leader: Pid) {
    // These fail only when nothing is left to kill.
    let _ = kill_process_group(leader, Signal::KILL);
    let _ = kill_process(leader, Signal::KILL);
}
