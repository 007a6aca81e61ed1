//! Whether a client has answered its states, and how fast.

use std::time::Duration;

use formats::MoveTimes;
use launch::Moment;

/// A client that missed a deadline may be answering the old state. If the tick did not wait for a
/// second answer, it would stay a state behind for the rest of the game. The tick waits this long,
/// or twice as long as the client last took when it was on time.
const CATCH_UP: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Answers {
    /// The extra time for the first state, until that is sent.
    startup: Duration,
    /// The extra time for the latest state.
    extra_time: Duration,
    /// States sent and not answered.
    owed: u32,
    /// When the first of those went out.
    asked: Option<Moment>,
    /// The latest answer, if one has come since the latest state.
    answered: Option<Moment>,
    /// What its latest answer that was on time took.
    usual_time: Duration,
    times: MoveTimes,
    /// Set from a missed deadline until it has shown that it can keep up.
    lag: Option<Lag>,
}

/// A client that is always too slow answers in most ticks, but for an older state. Only the time
/// between its answers tells it from one that has skipped a state and is on time again.
#[derive(Default)]
struct Lag {
    latest_answer: Option<Moment>,
    /// Between its last two answers.
    gap: Option<Duration>,
    /// The ticks for which that is not yet known.
    doubtful: u64,
}

impl Answers {
    pub(crate) fn new(startup: Duration) -> Self {
        Self {
            startup,
            ..Self::default()
        }
    }

    pub(crate) fn ask(&mut self, now: Moment) {
        if self.answered.take().is_some() {
            // It skips states when it is behind, so older ones will never be answered.
            self.owed = 0;
        }
        self.owed = self.owed.saturating_add(1);
        self.asked.get_or_insert(now);
        self.extra_time = std::mem::take(&mut self.startup);
    }

    pub(crate) fn answer(&mut self, now: Moment) {
        self.owed = self.owed.saturating_sub(1);
        self.answered = Some(now);
        if let Some(lag) = &mut self.lag {
            lag.gap = lag
                .latest_answer
                .replace(now)
                .map(|before| now.since(before));
        }
        if let Some(asked) = self.asked.take() {
            self.times.record(now.since(asked));
            if self.owed == 0 {
                self.usual_time = now.since(asked);
            }
        }
    }

    /// Whether no answer has come since the latest state, and one is still wanted.
    pub(crate) fn is_awaited(&self) -> bool {
        self.asked.is_some()
    }

    /// Notes that the deadline has passed. The wait so far counts as the slowest answer if it is
    /// longer than any, or a bot that hangs would look quick.
    pub(crate) fn miss(&mut self, now: Moment) {
        self.lag.get_or_insert_default();
        let waited = now.since(self.asked.unwrap_or(now)).as_secs_f64() * 1000.0;
        self.times.slowest_ms = self.times.slowest_ms.max(waited);
    }

    /// Stops timing an answer that is no longer wanted.
    pub(crate) fn excuse(&mut self) {
        (self.asked, self.lag) = (None, None);
    }

    /// Ends a tick, and gives the number of states that have turned out to be late although an answer came.
    pub(crate) fn close_tick(&mut self, time_limit: Duration) -> u64 {
        let Some(lag) = self.lag.as_mut().filter(|_| self.asked.is_none()) else {
            return 0;
        };
        lag.doubtful += 1;
        match lag.gap {
            None => 0,
            // In real time, even the quickest answers are a tick apart.
            Some(gap) if gap > time_limit + time_limit / 20 => std::mem::take(&mut lag.doubtful),
            Some(_) => {
                self.lag = None;
                0
            }
        }
    }

    /// What the latest state's deadline is put off by.
    pub(crate) fn extra_time(&self) -> Duration {
        self.extra_time
    }

    /// When a tick need no longer wait for this client. `None` until it answers.
    pub(crate) fn settled_at(&self) -> Option<Moment> {
        let wait = if self.owed > 0 {
            CATCH_UP.max(2 * self.usual_time)
        } else {
            Duration::ZERO
        };
        Some(self.answered? + wait)
    }

    pub(crate) fn times(&self) -> MoveTimes {
        self.times
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_client_is_given_time_to_catch_up() {
        let start = Moment::now();
        let at = |ms| start + Duration::from_millis(ms);
        let mut answers = Answers::default();
        answers.ask(at(0));
        answers.ask(at(250));
        assert_eq!(answers.settled_at(), None);
        answers.answer(at(260));
        assert_eq!(answers.settled_at(), Some(at(260) + CATCH_UP));
        answers.answer(at(265));
        assert_eq!(answers.settled_at(), Some(at(265)));
        assert_eq!(answers.times().slowest_ms.round(), 260.0);
    }

    /// The late ones of 30 states, 100 ms apart, for a client that `answers` at those times.
    fn late(answers: impl Iterator<Item = u64>) -> u64 {
        let (start, mut times) = (Moment::now(), answers.peekable());
        let at = |ms| start + Duration::from_millis(ms);
        let (mut answers, mut late) = (Answers::default(), 0);
        for end in (100..=3000).step_by(100) {
            answers.ask(at(end - 100));
            while let Some(ms) = times.next_if(|&ms| ms < end) {
                answers.answer(at(ms));
            }
            late += answers.close_tick(Duration::from_millis(100));
            if answers.is_awaited() {
                answers.miss(at(end));
                late += 1;
            }
        }
        late
    }

    #[test]
    fn every_state_is_late_for_a_client_that_is_always_too_slow_and_one_for_a_slip() {
        assert_eq!(late((1..).map(|answer| 130 * answer)), 30);
        assert_eq!(late((1..).map(|state| 100 * state + 5)), 1);
        assert_eq!(
            late([130].into_iter().chain((1..).map(|state| 100 * state + 35))),
            1
        );
    }

    #[test]
    fn a_client_that_thinks_long_is_given_longer() {
        let start = Moment::now();
        let at = |ms| start + Duration::from_millis(ms);
        let mut answers = Answers::default();
        answers.ask(at(0));
        answers.answer(at(80));
        answers.ask(at(80));
        answers.ask(at(330));
        answers.answer(at(340));
        assert_eq!(answers.settled_at(), Some(at(500)));
    }

    #[test]
    fn a_client_that_skips_a_state_is_waited_for_only_once() {
        let now = Moment::now();
        let mut answers = Answers::default();
        answers.ask(now);
        answers.ask(now);
        answers.answer(now);
        answers.ask(now);
        answers.answer(now);
        assert_eq!(answers.settled_at(), Some(now));
    }
}
