//! What processes have taken from the machine.

use std::mem;
use std::time::Duration;

/// Linux counts resident memory in KiB, and macOS in bytes.
const UNITS_PER_KIB: u64 = if cfg!(target_os = "macos") { 1024 } else { 1 };

/// CPU time and memory so far.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// User and system time, of all the processes together.
    pub cpu: Duration,
    /// The peak memory of the largest.
    pub peak_kib: u64,
}

impl Usage {
    /// Of the children that have ended and been waited for.
    #[expect(unsafe_code, reason = "the standard library has no such call")]
    pub fn of_children() -> Self {
        // SAFETY: all zeros is a valid value of this plain C struct, and `getrusage` only writes to it.
        let usage = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
            usage
        };
        let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
        Self {
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            peak_kib: usage.ru_maxrss as u64 / UNITS_PER_KIB,
        }
    }
}
