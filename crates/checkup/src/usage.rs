//! What the processes that have ended took from the machine.

use std::mem::MaybeUninit;
use std::time::Duration;

/// Linux counts resident memory in KiB, and macOS in bytes.
const UNITS_PER_MB: u64 = if cfg!(target_os = "macos") {
    1 << 20
} else {
    1 << 10
};

#[derive(Clone, Copy)]
pub struct Usage {
    /// Of all of them together.
    pub cpu: Duration,
    /// Of the largest.
    pub peak_mb: u64,
}

impl Usage {
    #[allow(unsafe_code)]
    pub fn of_children() -> Self {
        let mut usage = MaybeUninit::<libc::rusage>::zeroed();
        // SAFETY: `getrusage` writes only to `usage`, and all zeros is a valid value of that plain
        // C struct if it fails.
        let usage = unsafe {
            libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr());
            usage.assume_init()
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        Self {
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            peak_mb: (usage.ru_maxrss as u64).div_ceil(UNITS_PER_MB),
        }
    }
}
