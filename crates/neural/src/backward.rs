//! From the errors of a picture's cells to the slopes of the weights.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use crate::forward::{CEILING, CONTEXT_SCALE, States};
use crate::network::{Network, Pass, TAPS};
use crate::picture::{Block, FIRST, Picture};
use crate::vector::{BLOCK, CHANNELS, Matrix, Vector, add_products, gather, transposed};

impl Network {
    /// Adds to `gradient` that of a loss which has `slopes` in the cells' sums, before those are
    /// squashed. For the cross-entropy, a cell's slope is its value less the right one.
    pub fn backpropagate(
        &self,
        picture: &Picture,
        states: &States,
        slopes: &[f32],
        gradient: &mut Self,
    ) {
        dispatch!(Level::new(), simd => self.backpropagate_with(simd, picture, states, slopes, gradient));
    }

    #[inline(always)]
    fn backpropagate_with<S: Simd>(
        &self,
        simd: S,
        picture: &Picture,
        states: &States,
        in_sums: &[f32],
        gradient: &mut Self,
    ) {
        let last = &states.layers[self.passes.len()];
        let mut slopes = vec![Vector::default(); last.len()];
        for (cell, &slope) in (FIRST as usize..).zip(in_sums) {
            slopes[cell].set(self.output.load(simd) * slope);
            gradient.output.add(simd, last[cell].load(simd) * slope);
        }
        let mut inner = vec![Vector::default(); last.len()];
        for (number, pass) in self.passes.iter().enumerate().rev() {
            let (old, new) = (&states.layers[number], &states.layers[number + 1]);
            pass.undo(simd, picture.route(number), new, &mut slopes, &mut inner);
            gradient.passes[number].add_slopes(simd, picture, number, [old, new], &inner);
        }
        for &(cell, input) in &picture.inputs {
            gradient.inputs[usize::from(input)].add(simd, slopes[cell as usize].load(simd));
        }
    }
}

impl Pass {
    /// Turns `slopes` in the `new` states into those in the old ones. `inner` gets those in the new
    /// states before they were clipped.
    #[inline(always)]
    fn undo<S: Simd>(
        &self,
        simd: S,
        (blocks, is_reversed): (&[Block], bool),
        new: &[Vector],
        slopes: &mut [Vector],
        inner: &mut [Vector],
    ) {
        let taps = self.taps.each_ref().map(transposed);
        let zero = f32x16::splat(simd, 0.0);
        for rank in 0..blocks.len() {
            let block = &blocks[if is_reversed {
                rank
            } else {
                blocks.len() - 1 - rank
            }];
            let mut sums = [zero; BLOCK];
            // A cell is the last tap of its first neighbour in the next line.
            let readers = block.beside[usize::from(!is_reversed)].iter().rev();
            for (&cells, matrix) in readers.zip(&taps) {
                add_products(simd, &mut sums, gather(inner, cells), matrix);
            }
            for (sum, cell) in sums.iter_mut().zip(block.cells) {
                let state = new[cell as usize].load(simd);
                let is_free = state.simd_gt(0.0) & state.simd_lt(CEILING);
                *sum = is_free.select(*sum + slopes[cell as usize].load(simd), zero);
                inner[cell as usize].set(*sum);
            }
            add_products(simd, &mut sums, gather(inner, block.cells), &taps[TAPS - 1]);
            for (sum, cell) in sums.into_iter().zip(block.cells) {
                slopes[cell as usize].set(sum);
            }
        }
    }

    /// Adds one picture's part to this gradient.
    #[inline(always)]
    fn add_slopes<S: Simd>(
        &mut self,
        simd: S,
        picture: &Picture,
        number: usize,
        [old, new]: [&[Vector]; 2],
        inner: &[Vector],
    ) {
        let (blocks, is_reversed) = picture.route(number);
        for (tap, matrix) in self.taps.iter_mut().enumerate() {
            let mut rows = load(simd, matrix);
            for block in blocks {
                let states = match block.beside[usize::from(is_reversed)].get(tap) {
                    Some(&cells) => gather(new, cells),
                    None => gather(old, block.cells),
                };
                for (state, slope) in states.into_iter().zip(gather(inner, block.cells)) {
                    let slope = slope.load(simd);
                    for (row, &value) in rows.iter_mut().zip(&state.0) {
                        *row = slope.mul_add_precise(value, *row);
                    }
                }
            }
            for (row, sum) in matrix.iter_mut().zip(rows) {
                row.set(sum);
            }
        }
        let mut total = f32x16::splat(simd, 0.0);
        for slope in inner {
            total += slope.load(simd);
        }
        for &context in &picture.contexts {
            self.biases[context].add(simd, total * CONTEXT_SCALE);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, matrix: &Matrix) -> [f32x16<S>; CHANNELS] {
    let mut rows = [f32x16::splat(simd, 0.0); CHANNELS];
    for (row, vector) in rows.iter_mut().zip(matrix) {
        *row = vector.load(simd);
    }
    rows
}
