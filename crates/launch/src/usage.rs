//! What processes have taken from the machine.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{io, mem};

use serde::{Deserialize, Serialize};

/// Linux counts resident memory in KiB, and macOS in bytes.
const UNITS_PER_KIB: u64 = if cfg!(target_os = "macos") { 1024 } else { 1 };

/// CPU time and memory so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// User and system time, of all the processes together.
    pub cpu: Duration,
    /// The most memory that was held at once.
    pub peak_kib: u64,
}

impl Usage {
    /// Of the children that have ended and been waited for. The peak is the largest one's.
    #[expect(unsafe_code, reason = "the standard library has no such call")]
    pub fn of_children() -> Self {
        // SAFETY: all zeros is a valid value of this plain C struct, and `getrusage` only writes to it.
        Self::of(unsafe {
            let mut usage = mem::zeroed();
            libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
            usage
        })
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            peak_kib: self.peak_kib.max(other.peak_kib),
        }
    }

    fn of(usage: libc::rusage) -> Self {
        let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
        Self {
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            peak_kib: usage.ru_maxrss as u64 / UNITS_PER_KIB,
        }
    }
}

/// Waits for the child `pid`, or for any with -1. Gives its id, its status, and what it used with
/// the children that it waited for.
#[expect(unsafe_code, reason = "the standard library has no such call")]
pub(crate) fn reap(pid: i32) -> io::Result<(i32, ExitStatus, Usage)> {
    loop {
        // SAFETY: all zeros is a valid value of both, and `wait4` only writes to them.
        let (reaped, status, usage) = unsafe {
            let (mut status, mut usage) = (0, mem::zeroed());
            (
                libc::wait4(pid, &raw mut status, 0, &raw mut usage),
                status,
                usage,
            )
        };
        match io::Error::last_os_error() {
            _ if reaped > 0 => return Ok((reaped, ExitStatus::from_raw(status), Usage::of(usage))),
            error if error.kind() == io::ErrorKind::Interrupted => {}
            error => return Err(error),
        }
    }
}
