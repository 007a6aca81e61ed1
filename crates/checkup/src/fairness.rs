//! Time limits that a busy machine does not shorten.

use std::time::Duration;

use launch::{Moment, Starvation};

/// Most waits are shorter than this, and are spared the cost of watching the machine.
const UNWATCHED: Duration = Duration::from_millis(100);
/// A program can starve itself with threads, so a limit is never stretched further than this.
const MOST_STRETCH: u32 = 10;

/// Has `wait` wait by a deadline until it gives true, or the `limit` is used up. Time that is spent
/// waiting for a core does not count. Gives the time since `start` that does.
pub fn fairly(start: Moment, limit: Duration, mut wait: impl FnMut(Moment) -> bool) -> Duration {
    let mut lost = Duration::ZERO;
    let mut is_over = wait(start + limit.min(UNWATCHED));
    while !is_over {
        let mut starvation = Starvation::default();
        starvation.asked();
        let has_come = wait(start + (limit + lost).min(MOST_STRETCH * limit));
        starvation.missed();
        let waited = starvation.starved_ms().map(Duration::from_millis);
        lost += waited.unwrap_or_default();
        is_over = has_come || waited.is_none() || start.elapsed() >= MOST_STRETCH * limit;
    }
    start.elapsed().saturating_sub(lost)
}
