//! Processes that a bot has left behind, even with `setsid`. Only Linux can find them.
//!
//! While a bot lives it is given its own orphans, so they count as its own. After that they come to
//! this process, where any child that is not a known leader is a stray.

use std::process::Command;
use std::sync::OnceLock;

use rustix::process::{Pid, Signal, getpid, kill_process};

use crate::{processes, usage};

/// Children from before the first bot, which a shell leaves to the program that it becomes.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

/// Arranges for all of this, for the `bot` that is about to start.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "only the child itself can ask for its orphans")]
pub(crate) fn keep_track_of(bot: &mut Command) {
    use std::os::unix::process::CommandExt;

    let adopt = || Ok(rustix::process::set_child_subreaper(Some(getpid()))?);
    INHERITED.get_or_init(|| adopt().map_or(Vec::new(), |()| processes::children_of(getpid())));
    // SAFETY: between `fork` and `exec` it makes two system calls, and touches no memory of ours.
    unsafe { bot.pre_exec(adopt) };
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn keep_track_of(_: &mut Command) {}

/// Kills and reaps the strays. The caller holds the list of `leaders`, so that none starts meanwhile.
pub(crate) fn end_all_but(leaders: &[Pid]) {
    let Some(inherited) = INHERITED.get() else {
        return;
    };
    loop {
        let mut strays = processes::children_of(getpid());
        // One that we may not signal, as under `sudo`, could not be waited for either.
        strays.retain(|pid| {
            !leaders.contains(pid)
                && !inherited.contains(pid)
                && kill_process(*pid, Signal::KILL).is_ok()
        });
        // Their own children come to us next.
        let reaped = strays
            .iter()
            .filter(|pid| usage::reap(pid.as_raw_nonzero().get()).is_ok());
        if reaped.count() == 0 {
            return;
        }
    }
}
