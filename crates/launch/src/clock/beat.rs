//! The time for which this process has been able to run.
//!
//! SIGSTOP cannot be caught, and a frozen container or a suspended virtual machine sends no signal
//! at all. So a thread reads the clock at a steady beat, and a long gap between readings is a pause.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const BEAT: Duration = Duration::from_millis(10);
/// A longer gap is a pause. It still counts as one beat, so that the clock never stands for good.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// A beat may be this late on an idle machine, since systems gather timers to save power.
const TIMER_SLACK: Duration = Duration::from_millis(3);
const BEATER_STACK: usize = 64 * 1024;

static CLOCK: LazyLock<Mutex<Clock>> = LazyLock::new(|| {
    let beat = || {
        loop {
            thread::sleep(BEAT);
            read();
        }
    };
    let beater = thread::Builder::new().stack_size(BEATER_STACK).spawn(beat);
    Mutex::new(Clock::new(Instant::now(), beater.is_ok()))
});

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    /// The time since the first reading, without the pauses.
    pub(crate) elapsed: Duration,
    /// How much of that the beat was overdue, which is time spent waiting for a core.
    pub(crate) overdue: Duration,
}

struct Clock {
    latest: Reading,
    read_at: Instant,
    /// Without the thread a gap means nothing, and this is an ordinary clock.
    has_beat: bool,
}

impl Clock {
    fn new(now: Instant, has_beat: bool) -> Self {
        Self {
            latest: Reading::default(),
            read_at: now,
            has_beat,
        }
    }

    fn read(&mut self, now: Instant) -> Reading {
        let gap = now.saturating_duration_since(self.read_at);
        self.read_at = now;
        if !self.has_beat {
            self.latest.elapsed += gap;
        } else if gap > LONGEST_GAP {
            self.latest.elapsed += BEAT;
        } else {
            self.latest.elapsed += gap;
            self.latest.overdue += gap.saturating_sub(BEAT + TIMER_SLACK);
        }
        self.latest
    }
}

/// Whichever thread runs first after a pause takes it out, so none can see it.
pub(crate) fn read() -> Reading {
    let mut clock = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    clock.read(Instant::now())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The elapsed and the overdue milliseconds after readings at `times`.
    fn after(times: &[u64], has_beat: bool) -> (u128, u128) {
        let start = Instant::now();
        let mut clock = Clock::new(start, has_beat);
        for &ms in times {
            clock.read(start + Duration::from_millis(ms));
        }
        let Reading { elapsed, overdue } = clock.latest;
        (elapsed.as_millis(), overdue.as_millis())
    }

    #[test]
    fn a_pause_counts_as_one_beat() {
        assert_eq!(after(&[10, 20, 5020, 5030], true), (40, 0));
    }

    #[test]
    fn a_late_beat_counts_in_full_and_is_noted() {
        assert_eq!(after(&[11, 23, 73], true), (73, 37));
    }

    #[test]
    fn without_a_beat_all_time_counts() {
        assert_eq!(after(&[10, 5010], false), (5010, 0));
    }
}
