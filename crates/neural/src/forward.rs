//! From a picture to the values of its cells.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use crate::network::{Network, Pass, TAPS};
use crate::picture::{FIRST, OUTSIDE, Picture};
use crate::vector::{BLOCK, Vector, add_products, gather};

/// A state stays between 0 and this, so that it cannot grow without end along a long region.
pub(crate) const CEILING: f32 = 6.0;

/// Many contexts hold at once. At full weight their sum would learn too fast for the rest.
pub(crate) const CONTEXT_SCALE: f32 = 0.125;

/// The states of a picture's cells at the start and after each pass. It is reused for its memory.
#[derive(Clone, Debug, Default)]
pub struct States {
    pub(crate) layers: Vec<Vec<Vector>>,
    values: Vec<f32>,
}

impl States {
    /// The value of each cell, from -1 to 1.
    pub fn values(&self) -> &[f32] {
        &self.values
    }
}

impl Network {
    /// Works out `states` for `picture`.
    pub fn activate(&self, picture: &Picture, states: &mut States) {
        dispatch!(Level::new(), simd => self.activate_with(simd, picture, states));
    }

    #[inline(always)]
    pub(crate) fn activate_with<S: Simd>(&self, simd: S, picture: &Picture, states: &mut States) {
        let count = FIRST as usize + picture.cells().len();
        let layers = &mut states.layers;
        layers.resize(self.passes.len() + 1, Vec::new());
        layers[0].clear();
        for layer in layers.iter_mut() {
            layer.resize(count, Vector::default());
            debug_assert_eq!(layer[OUTSIDE as usize], Vector::default());
        }
        for &(cell, input) in &picture.inputs {
            layers[0][cell as usize].add(simd, self.inputs[usize::from(input)].load(simd));
        }
        for (number, pass) in self.passes.iter().enumerate() {
            let (done, ahead) = layers.split_at_mut(number + 1);
            pass.run(simd, picture, number, &done[number], &mut ahead[0]);
        }
        states.values.clear();
        for state in &layers[self.passes.len()][FIRST as usize..] {
            states.values.push(squashed(state.dot(&self.output)));
        }
    }
}

impl Pass {
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        picture: &Picture,
        number: usize,
        old: &[Vector],
        new: &mut [Vector],
    ) {
        let mut bias = f32x16::splat(simd, 0.0);
        for &context in &picture.contexts {
            bias += self.biases[context].load(simd) * CONTEXT_SCALE;
        }
        let (blocks, is_reversed) = picture.route(number);
        for rank in 0..blocks.len() {
            let block = &blocks[if is_reversed {
                blocks.len() - 1 - rank
            } else {
                rank
            }];
            let own = gather(old, block.cells);
            let mut sums = [bias; BLOCK];
            add_products(simd, &mut sums, own, &self.taps[TAPS - 1]);
            for (&cells, matrix) in block.beside[usize::from(is_reversed)]
                .iter()
                .zip(&self.taps)
            {
                add_products(simd, &mut sums, gather(new, cells), matrix);
            }
            for cell in 0..BLOCK {
                let state = sums[cell] + own[cell].load(simd);
                new[block.cells[cell] as usize].set(state.max(0.0).min(CEILING));
            }
        }
    }
}

/// Nearly the hyperbolic tangent, but with the same bits on every processor.
#[inline(always)]
pub(crate) fn squashed(sum: f32) -> f32 {
    let sum = sum.clamp(-3.0, 3.0);
    sum * (27.0 + sum * sum) / (27.0 + 9.0 * sum * sum)
}
