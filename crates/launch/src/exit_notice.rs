//! The thread that waits for one child to exit.
//!
//! A thread is the one way to do this that Linux and macOS share, short of taking over SIGCHLD.

use std::io::{self, PipeWriter};
use std::thread;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use crate::terminal;

const STACK: usize = 64 * 1024;
/// Nothing tells when a stopped child may go on, so it is looked at this often.
const GLANCE: Duration = Duration::from_millis(20);

/// Closes `notifier` when the process exits, without reaping it.
pub(crate) fn watch(pid: Pid, notifier: PipeWriter, lends_terminal: bool) -> io::Result<()> {
    let mut options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    options.set(WaitIdOptions::STOPPED, lends_terminal);
    let wait = move || {
        // An error means that the process is already reaped, which is an exit too.
        while let Ok(Some(status)) = retry_on_intr(|| waitid(WaitId::Pid(pid), options)) {
            if status.exited() || status.killed() || status.dumped() {
                terminal::on_exit(pid, status.terminating_signal());
                break;
            }
            // macOS reports a stop even when it is not asked to.
            let stop = status.stopping_signal().filter(|_| lends_terminal);
            if !stop.is_some_and(|signal| terminal::on_stop(pid, signal)) {
                thread::sleep(GLANCE);
            }
        }
        drop(notifier);
    };
    let watcher = thread::Builder::new().stack_size(STACK).spawn(wait);
    watcher.map(drop)
}
