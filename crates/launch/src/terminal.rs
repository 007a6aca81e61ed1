//! Lending the terminal to a child, as a shell does to a job.
//!
//! A child has a process group of its own, so the system stops it when it reads the terminal or
//! sets its modes. We then make its group the foreground and let it go on. Ctrl-C and Ctrl-Z now
//! reach that group alone, so we pass on to our own group whatever they do to the child.

use std::ffi::c_int;
use std::fs::File;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{ptr, thread};

use rustix::process::{Pid, Signal, getpgrp, kill_current_process_group, kill_process_group};
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcgetpgrp, tcsetattr, tcsetpgrp};
use signal_hook::consts::{SIGINT, SIGQUIT, SIGTTIN, SIGTTOU};

/// The time for a signal that we pass on to take effect in our other threads.
const SETTLING: Duration = Duration::from_millis(100);

/// The terminal, from the first time that a child asks for it.
static LOANS: Mutex<Option<Loans>> = Mutex::new(None);

struct Loans {
    terminal: File,
    /// Each child that has had the terminal, and the modes that it found.
    borrowers: Vec<(Pid, Termios)>,
}

impl Loans {
    fn holder(&self) -> Option<Pid> {
        let foreground = tcgetpgrp(&self.terminal).ok()?;
        let is_borrower = (self.borrowers.iter()).any(|&(child, _)| child == foreground);
        is_borrower.then_some(foreground)
    }

    fn give_to(&self, group: Pid) -> bool {
        as_if_in_foreground(|| tcsetpgrp(&self.terminal, group)).is_ok()
    }

    fn restore(&self, modes: &Termios) {
        // This fails only when the terminal has gone.
        let _ = as_if_in_foreground(|| tcsetattr(&self.terminal, OptionalActions::Now, modes));
    }
}

/// Takes the terminal back from any child that has it, so that this process can read it.
pub fn reclaim_terminal() {
    if let Some(loans) = loans().as_ref().filter(|loans| loans.holder().is_some()) {
        loans.give_to(getpgrp());
    }
}

/// Deals with a `child` that `signal` has stopped, and says whether it runs again.
pub(crate) fn on_stop(child: Pid, signal: c_int) -> bool {
    let may_go_on = match signal {
        SIGTTIN | SIGTTOU => lend(child),
        _ if take_from(child) => pass_on(Signal::TSTP),
        _ => false,
    };
    may_go_on && kill_process_group(child, Signal::CONT).is_ok()
}

/// Tidies up after a `child` that has ended, perhaps by a `signal`.
pub(crate) fn on_exit(child: Pid, signal: Option<c_int>) {
    let had_terminal = take_from(child);
    if let Some(loans) = loans().as_mut()
        && let Some(index) = loans.borrowers.iter().position(|&(pid, _)| pid == child)
    {
        let (_, modes) = loans.borrowers.remove(index);
        // It had no chance to do this itself.
        if signal.is_some() {
            loans.restore(&modes);
        }
    }
    let keyboard_signal =
        signal.filter(|signal| had_terminal && [SIGINT, SIGQUIT].contains(signal));
    if let Some(signal) = keyboard_signal.and_then(Signal::from_named_raw) {
        pass_on(signal);
    }
}

/// Leaves the terminal as it was before any child had it.
pub(crate) fn end_loans() {
    reclaim_terminal();
    if let Some(loans) = loans().as_ref()
        && let Some((_, modes)) = loans.borrowers.first()
    {
        loans.restore(modes);
    }
}

fn loans() -> MutexGuard<'static, Option<Loans>> {
    LOANS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Fails while we are in the background, since the terminal is then not ours to lend.
fn lend(child: Pid) -> bool {
    let mut loans = loans();
    if loans.is_none() {
        let borrowers = Vec::new();
        *loans = (File::open("/dev/tty").ok()).map(|terminal| Loans {
            terminal,
            borrowers,
        });
    }
    let is_ours = |loans: &&mut Loans| {
        loans.holder().is_some() || tcgetpgrp(&loans.terminal) == Ok(getpgrp())
    };
    let Some(loans) = loans.as_mut().filter(is_ours) else {
        return false;
    };
    if loans.borrowers.iter().all(|&(pid, _)| pid != child) {
        let modes = tcgetattr(&loans.terminal);
        loans.borrowers.extend(modes.map(|modes| (child, modes)));
    }
    loans.give_to(child)
}

/// Says whether `child` had the terminal.
fn take_from(child: Pid) -> bool {
    (loans().as_ref())
        .is_some_and(|loans| loans.holder() == Some(child) && loans.give_to(getpgrp()))
}

fn pass_on(signal: Signal) -> bool {
    let is_sent = kill_current_process_group(signal).is_ok();
    thread::sleep(SETTLING);
    is_sent
}

/// A background process that changes the terminal is stopped, unless it blocks SIGTTOU.
#[allow(unsafe_code)]
fn as_if_in_foreground<T>(change: impl FnOnce() -> T) -> T {
    let [mut blocked, mut before] = [MaybeUninit::<libc::sigset_t>::zeroed(); 2];
    // SAFETY: both pointers are to sets on this stack, and only this thread's mask changes.
    unsafe {
        libc::sigemptyset(blocked.as_mut_ptr());
        libc::sigaddset(blocked.as_mut_ptr(), SIGTTOU);
        libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), before.as_mut_ptr());
    }
    let result = change();
    // SAFETY: the call above has filled in `before`.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), ptr::null_mut()) };
    result
}
