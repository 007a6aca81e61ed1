//! The small neural networks of gridarena's bots, their file format, and their optimiser.
//!
//! Every sum has a fixed order and rounding, so that every processor gets the same bits and a game
//! replays anywhere. A plain [`Network`] is always inlined, so that it takes on the vector
//! instructions of its caller. A [`spatial`] one picks its own.

mod adam;
mod file;
mod network;
pub mod spatial;

pub use adam::Adam;
pub use network::{Activations, Network, Place};

/// Adds `scale` times `values` to `sums`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, values: &[f32; N]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

/// The sum of the products of `a` and `b`.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `sums` with 0 for each that is negative.
///
/// ```
/// assert_eq!(neural::rectified([-1.0, 2.0]), [0.0, 2.0]);
/// ```
#[inline(always)]
pub fn rectified<const N: usize>(mut sums: [f32; N]) -> [f32; N] {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
    sums
}
