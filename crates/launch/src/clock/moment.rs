//! Points in time, and waiting for them.

use std::io;
use std::ops::Add;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::beat;

/// Some systems count a timeout in 32-bit milliseconds, so a longer wait is made in parts.
const LONGEST_POLL: Duration = Duration::from_secs(24 * 60 * 60);

/// Like [`Instant`](std::time::Instant), on a clock that leaves out every pause of this process
/// that is longer than 0.1 s. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(Duration);

impl Moment {
    /// The present. The first call starts a thread that watches for pauses.
    pub fn now() -> Self {
        Self(beat::read().elapsed)
    }

    /// The time from `earlier` to this moment, or zero if that is later.
    pub fn since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    /// The time from this moment to the present.
    pub fn elapsed(self) -> Duration {
        Self::now().since(self)
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}

/// Waits until one of `fds` is ready (true) or `deadline` passes (false). `None` waits for ever.
///
/// It looks at least once, even if the deadline has passed, and a signal does not cut it short.
pub fn poll_until(fds: &mut [PollFd<'_>], deadline: Option<Moment>) -> io::Result<bool> {
    loop {
        let left = deadline.map(|deadline| deadline.since(Moment::now()).min(LONGEST_POLL));
        let timeout = left.and_then(|left| Timespec::try_from(left).ok());
        match poll(fds, timeout.as_ref()) {
            // Only a look that began after the deadline shows that nothing came in time.
            Ok(0) if left == Some(Duration::ZERO) => return Ok(false),
            Ok(0) | Err(Errno::INTR) => {}
            Ok(_) => return Ok(true),
            Err(error) => return Err(error.into()),
        }
    }
}

/// Like [`poll_until`], for input on any of `fds`. A wait that fails has found none.
pub fn any_readable<'a>(
    fds: impl IntoIterator<Item = BorrowedFd<'a>>,
    deadline: Option<Moment>,
) -> bool {
    let for_input = |fd| PollFd::from_borrowed_fd(fd, PollFlags::IN);
    poll_until(
        &mut Vec::from_iter(fds.into_iter().map(for_input)),
        deadline,
    )
    .unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_wait_ends_at_its_deadline_or_with_input() {
        let (reader, mut writer) = io::pipe().unwrap();
        let ready_by = |deadline| {
            poll_until(&mut [PollFd::new(&reader, PollFlags::IN)], Some(deadline)).unwrap()
        };
        let deadline = Moment::now() + Duration::from_millis(20);
        assert!(!ready_by(deadline));
        assert!(Moment::now() >= deadline);
        writer.write_all(b"late").unwrap();
        assert!(ready_by(deadline) && ready_by(deadline + Duration::MAX));
    }
}
