//! When to give up on a player, and what to call it.

use std::os::fd::BorrowedFd;
use std::time::Duration;

use launch::{Moment, Process, poll_until};
use rustix::event::{PollFd, PollFlags};

use crate::{Miss, Silence};

/// How long to wait for a player that is on its way out.
pub const GRACE: Duration = Duration::from_secs(1);

pub struct Deadline {
    at: Option<Moment>,
    verdict: Miss,
}

impl Deadline {
    pub fn after(limit: Option<Duration>) -> Self {
        let at = limit.map(|limit| Moment::now() + limit);
        Self {
            at,
            verdict: Miss::Timeout(Silence::Unexplained),
        }
    }

    pub fn expect_hang_up(&mut self) {
        let soon = Moment::now() + GRACE;
        self.at = Some(self.at.map_or(soon, |at| at.min(soon)));
        self.verdict = Miss::HungUp;
    }

    pub fn wait(
        &mut self,
        pipe: BorrowedFd,
        event: PollFlags,
        child: Option<&Process>,
    ) -> Result<(), Miss> {
        let pipe = PollFd::from_borrowed_fd(pipe, event);
        // With no time limit, a dead player's own children could hold its pipes open for ever.
        if let (None, Some(child)) = (self.at, child) {
            let exit = PollFd::from_borrowed_fd(child.exit_notice(), PollFlags::IN);
            let mut both = [pipe.clone(), exit];
            self.poll(&mut both)?;
            if !both[0].revents().is_empty() {
                return Ok(());
            }
            self.expect_hang_up();
        }
        self.poll(&mut [pipe])
    }

    fn poll(&self, fds: &mut [PollFd]) -> Result<(), Miss> {
        match poll_until(fds, self.at) {
            Ok(true) => Ok(()),
            Ok(false) => Err(self.verdict.clone()),
            Err(_) => Err(Miss::HungUp),
        }
    }
}
