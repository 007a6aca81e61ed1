//! Waiting for a program, without depending on its speed.

use std::process::Child;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

/// Only a hang takes this long, however slow the machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Waits until `holds`, which is asked again every few milliseconds.
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "never: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Ends a server that still runs, by a signal that lets it end its bots.
pub fn stop(server: &mut Child) {
    if matches!(server.try_wait(), Ok(None)) {
        let _ = kill_process(Pid::from_child(server), Signal::TERM);
        let _ = server.wait();
    }
}
