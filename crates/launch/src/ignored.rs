//! Signals that whoever started this process left ignored. A child inherits that.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::ptr;

#[allow(unsafe_code)]
pub(crate) fn is_ignored(signal: c_int) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action, `sigaction` only writes the present one to `action`, and all
    // zeros is a valid value of that plain C struct if it fails.
    let action = unsafe {
        libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    action.sa_sigaction == libc::SIG_IGN
}

/// Gives `signal` its default effect in the child that `command` starts.
#[allow(unsafe_code)]
pub(crate) fn stop_ignoring(signal: c_int, command: &mut Command) {
    // A step before `exec` rules out the fast way to spawn, so it is taken only when needed.
    if is_ignored(signal) {
        // SAFETY: `signal` is safe to call between `fork` and `exec`, and touches no memory of ours.
        unsafe {
            command.pre_exec(move || {
                libc::signal(signal, libc::SIG_DFL);
                Ok(())
            });
        }
    }
}
