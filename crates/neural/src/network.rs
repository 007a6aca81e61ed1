//! The weights.

use crate::vector::{CHANNELS, Matrix, Vector};

/// The states that a pass reads for a cell: three in the line before, and then its own.
pub(crate) const TAPS: usize = 4;

/// The weights of a network, or their slopes.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// What each input adds to its cell's first state.
    pub(crate) inputs: Vec<Vector>,
    pub(crate) passes: Vec<Pass>,
    pub(crate) output: Vector,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pass {
    pub(crate) taps: [Matrix; TAPS],
    /// What each context adds to every state.
    pub(crate) biases: Vec<Vector>,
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

/// Where a weight is in a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// On the way from an input.
    Input,
    /// In a pass.
    Hidden,
    /// On the way to a cell's value.
    Output,
    /// On the way from a context.
    Bias,
}

impl Network {
    /// A network that gets each weight from `weight`.
    pub fn from_fn(shape: Shape, mut weight: impl FnMut(Place) -> f32) -> Self {
        let mut vector = |place| Vector([place; CHANNELS].map(&mut weight));
        let inputs = (0..shape.inputs).map(|_| vector(Place::Input)).collect();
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
    pub(crate) fn shape(&self) -> Shape {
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
