//! Whether deadlines were missed for want of a free core.

use std::collections::HashMap;
use std::time::Duration;

use super::beat::{self, Reading};
use crate::processes;

/// A sample costs some dozens of system calls, so a fast game takes one only this often.
const SAMPLE_LIFE: Duration = Duration::from_millis(100);
/// The machine is to blame if a thread waited for one part in so many of the time.
const BLAMED_SHARE: u32 = 3;
/// An idle machine, too, may make a thread wait this long.
const USUAL_WAIT: Duration = Duration::from_millis(10);

/// Watches one game for a machine that is too busy to be fair.
///
/// For each missed deadline it takes the longest that any thread of the referee or its bots was
/// ready to run and had no core. A bot that hangs is not ready, and one that is merely slow has
/// its core, so neither counts. Without Linux's `/proc`, only the referee's own wait is known.
#[derive(Debug, Default)]
pub struct Starvation {
    /// At first, the start of the process, when no thread had waited.
    latest: Sample,
    /// The length of the stretches that ended in a missed deadline.
    watched: Duration,
    /// The sum of the longest wait in each.
    waited: Duration,
}

#[derive(Debug, Default)]
struct Sample {
    clock: Reading,
    /// Each thread's wait since it began, by its id.
    threads: HashMap<i32, Duration>,
}

impl Starvation {
    /// Call this whenever bots are given a deadline. Most calls only read the clock.
    pub fn asked(&mut self) {
        if beat::read().elapsed >= self.latest.clock.elapsed + SAMPLE_LIFE {
            self.latest = Sample::take();
        }
    }

    /// Call this when a deadline has been missed, while the bot that missed it still runs.
    pub fn missed(&mut self) {
        self.count_up_to(Sample::take());
    }

    /// The milliseconds lost in waiting, if they make a third of the time that led up to the missed
    /// deadlines. The game's result may then be wrong.
    pub fn starved_ms(&self) -> Option<u64> {
        let is_to_blame = self.waited > USUAL_WAIT && self.waited >= self.watched / BLAMED_SHARE;
        is_to_blame.then_some(self.waited.as_millis() as u64)
    }

    fn count_up_to(&mut self, now: Sample) {
        self.watched += now.clock.elapsed.saturating_sub(self.latest.clock.elapsed);
        self.waited += now.longest_wait_since(&self.latest);
        self.latest = now;
    }
}

impl Sample {
    fn take() -> Self {
        Self {
            threads: processes::waits_for_a_core(),
            clock: beat::read(),
        }
    }

    fn longest_wait_since(&self, before: &Self) -> Duration {
        let own = self.clock.overdue.saturating_sub(before.clock.overdue);
        let threads = self.threads.iter().map(|(id, wait)| {
            wait.saturating_sub(before.threads.get(id).copied().unwrap_or_default())
        });
        threads.fold(own, Duration::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(elapsed: u64, overdue: u64, waits: &[u64]) -> Sample {
        let ms = Duration::from_millis;
        Sample {
            clock: Reading {
                elapsed: ms(elapsed),
                overdue: ms(overdue),
            },
            threads: (0..).zip(waits.iter().copied().map(ms)).collect(),
        }
    }

    /// The verdict on a game that missed a deadline at each sample but the first.
    fn verdict<const N: usize>(samples: [Sample; N]) -> Option<u64> {
        let mut samples = samples.into_iter();
        let mut starvation = Starvation {
            latest: samples.next()?,
            ..Starvation::default()
        };
        for sample in samples {
            starvation.count_up_to(sample);
        }
        starvation.starved_ms()
    }

    #[test]
    fn a_bot_that_waited_for_a_core_was_starved() {
        let samples = [sample(0, 0, &[5, 40]), sample(250, 0, &[9, 240])];
        assert_eq!(verdict(samples), Some(200));
    }

    #[test]
    fn a_bot_that_hangs_or_thinks_too_long_was_not() {
        let samples = [sample(900, 0, &[700, 800]), sample(1150, 0, &[730, 830])];
        assert_eq!(verdict(samples), None);
    }

    #[test]
    fn one_busy_spell_does_not_excuse_many_misses() {
        let at = |elapsed| sample(elapsed, 0, &[200]);
        assert_eq!(
            verdict([sample(0, 0, &[0]), at(250), at(500), at(750)]),
            None
        );
    }

    #[test]
    fn a_short_wait_is_no_excuse_however_short_the_deadline() {
        assert_eq!(verdict([sample(0, 0, &[0]), sample(4, 0, &[3])]), None);
    }

    #[test]
    fn the_referees_own_wait_serves_where_no_thread_is_known() {
        assert_eq!(
            verdict([sample(0, 7, &[]), sample(250, 107, &[])]),
            Some(100)
        );
    }

    #[test]
    fn a_game_without_a_miss_was_fair() {
        let mut starvation = Starvation::default();
        starvation.asked();
        starvation.asked();
        assert_eq!(starvation.starved_ms(), None);
    }
}
