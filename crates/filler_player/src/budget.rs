//! How much thought a move may take.

use std::time::{Duration, Instant};

/// An allowance of work, in units that each take about a nanosecond. Counting work and not time
/// makes a game replay exactly; the clock only guards against a very slow or very busy machine.
pub(crate) struct Budget {
    left: u64,
    deadline: Option<Instant>,
}

impl Budget {
    pub fn new(work: u64, guard: Option<Duration>) -> Self {
        Self {
            left: work,
            deadline: guard.map(|time| Instant::now() + time),
        }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Lowers the allowance to at most `work`.
    pub fn cap(&mut self, work: u64) {
        self.left = self.left.min(work);
    }

    /// Moves `work` of the allowance into a budget of its own.
    pub fn split_off(&mut self, work: u64) -> Self {
        let left = work.min(self.left);
        self.left -= left;
        Self { left, ..*self }
    }

    pub fn spend(&mut self, work: u64) {
        self.left = if self.is_late() {
            0
        } else {
            self.left.saturating_sub(work)
        };
    }

    /// Whether even work that the allowance does not limit should stop.
    pub fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() > deadline)
    }
}
