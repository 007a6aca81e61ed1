//! From the results of games to statements about the bots.

mod matrix;
mod pairs;
mod ratings;

use serde::Serialize;

pub use pairs::{Hypothesis, Pairs, Sprt};
pub use ratings::{Comparison, fit};

/// The normal distribution leaves 2.5% beyond this many standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// A number of Elo points, and its 95% interval.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Rating {
    /// The likeliest number.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// Wilson's 95% interval for the chance of something that happened in `count` of `trials`
/// independent trials, if there were any.
///
/// ```
/// let [low, high] = statistics::interval(132, 240).unwrap();
/// assert_eq!(format!("{low:.3} to {high:.3}"), "0.487 to 0.612");
/// ```
pub fn interval(count: u64, trials: u64) -> Option<[f64; 2]> {
    Pairs([trials.checked_sub(count)?, 0, 0, 0, count]).interval()
}

/// Bisects for the point on the way `from` one number `to` another where `holds` stops being true.
fn last_true<const STEPS: usize>(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..STEPS {
        let middle = from.midpoint(to);
        if holds(middle) {
            from = middle;
        } else {
            to = middle;
        }
    }
    from
}
