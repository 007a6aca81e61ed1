//! A network that gives a value to each cell of a region, on a grid of any size.
//!
//! Each cell has a *state* of sixteen numbers, which starts as the sum of its inputs' weights. A
//! *pass* then goes over the region line by line, and changes each state by the three states beside
//! it in the line before. That line has just been changed itself, so one pass carries news right
//! across the region, where a convolution would move it by one cell. The passes go down, right, up
//! and left in turn. Cells outside the region have no state, and so news has to go round them.

mod backward;
mod forward;
mod picture;
#[cfg(test)]
mod tests;
mod vector;

pub use forward::States;
pub use picture::Picture;

use crate::Place;
use vector::{CHANNELS, Matrix, Vector};

/// The states that a pass reads for a cell: three in the line before, and then its own.
const TAPS: usize = 4;

/// The weights of a spatial network, or their slopes.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// What each input adds to its cell's first state.
    inputs: Vec<Vector>,
    passes: Vec<Pass>,
    output: Vector,
}

#[derive(Clone, Debug, PartialEq)]
struct Pass {
    taps: [Matrix; TAPS],
    /// What each context adds to every state.
    biases: Vec<Vector>,
}

/// The sizes of a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of facts that may hold for a cell.
    pub inputs: usize,
    /// The number of facts that may hold for a whole picture.
    pub contexts: usize,
    /// The number of passes.
    pub passes: usize,
}

impl Network {
    /// A network that gets each weight from `weight`.
    pub fn from_fn(shape: Shape, mut weight: impl FnMut(Place) -> f32) -> Self {
        let mut vector = |place| Vector([place; CHANNELS].map(&mut weight));
        let inputs = (0..shape.inputs).map(Place::Input).map(&mut vector);
        let inputs = inputs.collect();
        let passes = (0..shape.passes).map(|_| Pass {
            taps: [[Place::Hidden; CHANNELS]; TAPS].map(|rows| rows.map(&mut vector)),
            biases: (0..shape.contexts).map(|_| vector(Place::Bias)).collect(),
        });
        Self {
            inputs,
            passes: passes.collect(),
            output: vector(Place::Output),
        }
    }

    /// A network whose weights are all 0, such as a gradient starts from.
    pub fn zero(shape: Shape) -> Self {
        Self::from_fn(shape, |_| 0.0)
    }

    /// Its sizes.
    pub fn shape(&self) -> Shape {
        Shape {
            inputs: self.inputs.len(),
            contexts: self.passes.first().map_or(0, |pass| pass.biases.len()),
            passes: self.passes.len(),
        }
    }

    /// Every weight, in rows.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let passes = (self.passes.iter_mut())
            .flat_map(|pass| pass.taps.iter_mut().flatten().chain(&mut pass.biases));
        let rows = (self.inputs.iter_mut().chain(passes)).chain([&mut self.output]);
        rows.map(|row| &mut row.0[..])
    }
}
