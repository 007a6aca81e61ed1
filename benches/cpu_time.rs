//! CPU time, which a busy machine disturbs far less than the wall clock.

use std::mem::MaybeUninit;
use std::time::Duration;

/// The user and system time so far of `libc::RUSAGE_SELF` or `libc::RUSAGE_CHILDREN`.
#[expect(unsafe_code, reason = "the standard library has no CPU clock")]
pub fn cpu_time(whose: libc::c_int) -> Duration {
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the pointer is to a whole `rusage`, for which zeros are valid too.
    let usage = unsafe {
        libc::getrusage(whose, usage.as_mut_ptr());
        usage.assume_init()
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}
