//! Ending cleanly on SIGINT, SIGTERM, SIGQUIT or SIGHUP.

use std::ffi::c_int;
use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{process, thread};

use rustix::io::retry_on_intr;
use rustix::process::{WaitOptions, waitpid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::ignored::is_ignored;
use crate::{groups, strays, terminal};

/// Notice of a signal that asks the program to end.
///
/// Poll it for input beside other descriptors: it is ready from the moment a signal arrives.
#[derive(Debug)]
pub struct Interrupts {
    notice: PipeReader,
    signal: Arc<OnceLock<c_int>>,
}

impl Interrupts {
    /// Takes over the signals for the rest of the process's life. Call it before starting a child.
    ///
    /// After a signal the program has `patience` to tidy up. Then, wherever it is stuck, every
    /// [`Process`](crate::Process) is killed and the process dies of that signal.
    pub fn watch(patience: Duration) -> io::Result<Self> {
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT])?;
        // `nohup` works by leaving SIGHUP ignored, which a handler would undo.
        if !is_ignored(SIGHUP) {
            signals.add_signal(SIGHUP)?;
        }
        let (notice, notifier) = groups::pipe()?;
        let signal = Arc::new(OnceLock::new());
        let first = Arc::clone(&signal);
        thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                first.get_or_init(|| signal);
                drop(notifier);
                thread::sleep(patience);
                die_of(signal);
            }
        })?;
        Ok(Self { notice, signal })
    }

    /// Whether a signal has arrived. This makes no system call.
    pub fn received(&self) -> bool {
        self.signal.get().is_some()
    }

    /// If a signal has arrived, kills every child and dies of it, so that a calling shell stops too.
    pub fn exit_if_received(&self) {
        if let Some(&signal) = self.signal.get() {
            die_of(signal);
        }
    }
}

impl AsFd for Interrupts {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.notice.as_fd()
    }
}

fn die_of(signal: c_int) -> ! {
    // The guard is never released, so no other thread can start a child or report on a killed one.
    let leaders = groups::leaders();
    terminal::reclaim_terminal();
    leaders.iter().copied().for_each(groups::kill);
    for &leader in leaders.iter() {
        let _ = retry_on_intr(|| waitpid(Some(leader), WaitOptions::empty()));
    }
    strays::end_all_but(&[]);
    terminal::end_loans();
    let _ = emulate_default_handler(signal);
    process::exit(128 + signal)
}
