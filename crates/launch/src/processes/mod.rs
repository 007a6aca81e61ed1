//! All that is asked of the system about other processes. Linux has `/proc`, and elsewhere `ps`
//! tells a part of it.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other;
mod ps;

use std::time::Duration;

use rustix::process::Pid;

#[cfg(target_os = "linux")]
pub use linux::*;
#[cfg(not(target_os = "linux"))]
pub use other::*;

/// One process at one moment.
#[derive(Debug, PartialEq)]
pub(crate) struct Snapshot {
    pub pid: Pid,
    /// On Linux this includes the children that it has reaped.
    pub cpu: Duration,
    pub resident_kib: u64,
    /// The most that it has held, where the system remembers that.
    pub peak_kib: u64,
}

/// What the program at the far end of a pipe is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// A signal has stopped it.
    Stopped,
    /// It is asleep in a read of that pipe.
    Waiting,
    /// It is at work, or the system does not say.
    Unknown,
}

#[cfg(test)]
mod tests {
    use std::process::{Command, Stdio};

    use rustix::process::getpid;

    use super::*;

    #[test]
    fn both_ways_find_a_child() {
        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        for found in [family(getpid()), ps::family(getpid())] {
            let found = found.unwrap();
            assert_eq!(found[0].pid, getpid());
            assert!(found.iter().any(|it| it.pid == Pid::from_child(&child)));
        }
        let has_waits = std::fs::exists("/proc/thread-self/schedstat").unwrap();
        assert_eq!(
            waits_for_a_core().contains_key(&(child.id() as i32)),
            has_waits
        );
        child.wait().unwrap();
    }
}
