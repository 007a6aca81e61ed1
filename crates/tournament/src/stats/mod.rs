//! From the results of games to statements about the bots.

mod matrix;
mod pairs;
mod ratings;

use serde::Serialize;

pub(crate) use pairs::{Hypothesis, Pairs, Sprt};
pub(crate) use ratings::{Comparison, fit};

/// The normal distribution leaves 2.5% beyond this many standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// A number of Elo points, and its 95% interval.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Rating {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

/// Bisects for the point on the way `from` one number `to` another where `holds` stops being true.
fn last_true(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = from.midpoint(to);
        if holds(middle) {
            from = middle;
        } else {
            to = middle;
        }
    }
    from
}
