//! The arithmetic of the network.

use std::array;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

pub const CHANNELS: usize = 16;
/// Cells are worked on this many at a time, so that they share each load of a weight.
pub const BLOCK: usize = 4;

/// A state, or a row of weights. It fills one line of the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Vector(pub [f32; CHANNELS]);

/// A row for each channel that goes in.
pub type Matrix = [Vector; CHANNELS];

impl Vector {
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, value: f32x16<S>) {
        value.store_array(&mut self.0);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, value: f32x16<S>) {
        self.set(self.load(simd) + value);
    }
}

/// Adds the product of each of `states` and `matrix` to its sum.
#[inline(always)]
pub fn add_products<S: Simd>(
    simd: S,
    sums: &mut [f32x16<S>; BLOCK],
    states: [&Vector; BLOCK],
    matrix: &Matrix,
) {
    for (channel, row) in matrix.iter().enumerate() {
        let row = row.load(simd);
        for cell in 0..BLOCK {
            sums[cell] = row.mul_add_precise(states[cell].0[channel], sums[cell]);
        }
    }
}

pub fn transposed(matrix: &Matrix) -> Matrix {
    array::from_fn(|row| Vector(array::from_fn(|col| matrix[col].0[row])))
}

/// The states of a block's `cells`.
#[inline(always)]
pub fn gather(states: &[Vector], cells: [u32; BLOCK]) -> [&Vector; BLOCK] {
    let [a, b, c, d] = cells;
    let state = |cell: u32| &states[cell as usize];
    [state(a), state(b), state(c), state(d)]
}
