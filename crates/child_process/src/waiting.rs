//! Waiting on descriptors against a deadline.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

/// Some systems count a timeout in 32-bit milliseconds, so a longer wait is made in parts.
const LONGEST_POLL: Duration = Duration::from_secs(24 * 60 * 60);

/// Waits until one of `fds` is ready (true) or `deadline` passes (false). `None` waits for ever.
///
/// It looks at least once, even if the deadline has passed, and a signal does not cut it short.
pub fn poll_until(fds: &mut [PollFd<'_>], deadline: Option<Instant>) -> io::Result<bool> {
    loop {
        let timeout = deadline.and_then(|deadline| {
            let left = deadline.saturating_duration_since(Instant::now());
            Timespec::try_from(left.min(LONGEST_POLL)).ok()
        });
        match poll(fds, timeout.as_ref()) {
            Ok(0) if deadline.is_some_and(|deadline| Instant::now() >= deadline) => {
                return Ok(false);
            }
            Ok(0) | Err(Errno::INTR) => {}
            Ok(_) => return Ok(true),
            Err(error) => return Err(error.into()),
        }
    }
}

pub(crate) fn readable_by(fd: BorrowedFd<'_>, deadline: Instant) -> bool {
    let mut fds = [PollFd::from_borrowed_fd(fd, PollFlags::IN)];
    poll_until(&mut fds, Some(deadline)).unwrap_or(false)
}
