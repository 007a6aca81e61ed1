//! A network with two hidden layers of rectified units, and one output.

use crate::{add_scaled, dot, rectified};

/// The share of the gradient that passes a unit of the second layer while it is off, so that the
/// unit can recover.
const LEAK: f32 = 0.02;

/// A network whose hidden layers have `FIRST` and `SECOND` units. `FIRST` is a multiple of 4.
///
/// Most inputs of a board are 0, so the caller adds up the others one by one. It can keep the sums
/// of the inputs that several positions share.
///
/// ```
/// let network = neural::Network::<8, 4>::from_fn(3, |_| 0.5);
/// let mut sums = network.biases();
/// network.add_input(&mut sums, 2, 1.0);
/// assert_eq!(network.activate(sums).output, 9.5);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Network<const FIRST: usize, const SECOND: usize> {
    /// A row for each input, and then the biases.
    first: Vec<[f32; FIRST]>,
    /// A row for each unit of the first layer, and then the biases.
    second: Vec<[f32; SECOND]>,
    output: [f32; SECOND],
    output_bias: [f32; 1],
}

/// The units' values for one set of inputs.
#[derive(Clone, Debug)]
pub struct Activations<const FIRST: usize, const SECOND: usize> {
    first: [f32; FIRST],
    second: [f32; SECOND],
    /// The network's answer.
    pub output: f32,
}

/// Where a weight is in a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// On the way from the input with this number.
    Input(usize),
    /// Between the hidden layers.
    Hidden,
    /// On the way to the output.
    Output,
    /// In any unit's constant term.
    Bias,
}

impl<const FIRST: usize, const SECOND: usize> Network<FIRST, SECOND> {
    /// A network for `inputs` inputs, which gets each weight from `weight`.
    pub fn from_fn(inputs: usize, mut weight: impl FnMut(Place) -> f32) -> Self {
        const { assert!(FIRST.is_multiple_of(4)) };
        let first = (0..inputs).map(Place::Input).chain([Place::Bias]);
        let second = (0..FIRST).map(|_| Place::Hidden).chain([Place::Bias]);
        Self {
            first: first.map(|at| [at; FIRST].map(&mut weight)).collect(),
            second: second.map(|at| [at; SECOND].map(&mut weight)).collect(),
            output: [Place::Output; SECOND].map(&mut weight),
            output_bias: [weight(Place::Bias)],
        }
    }

    /// A network whose weights are all 0, such as a gradient starts from.
    pub fn zero(inputs: usize) -> Self {
        Self::from_fn(inputs, |_| 0.0)
    }

    /// The number of inputs.
    #[inline(always)]
    pub fn inputs(&self) -> usize {
        self.first.len() - 1
    }

    /// Every weight, layer by layer.
    pub fn layers(&mut self) -> [&mut [f32]; 4] {
        [
            self.first.as_flattened_mut(),
            self.second.as_flattened_mut(),
            &mut self.output,
            &mut self.output_bias,
        ]
    }

    /// The first layer's sums while every input is 0.
    #[inline(always)]
    pub fn biases(&self) -> [f32; FIRST] {
        self.first[self.inputs()]
    }

    /// Adds one input's part to the first layer's `sums`.
    #[inline(always)]
    pub fn add_input(&self, sums: &mut [f32; FIRST], input: usize, value: f32) {
        add_scaled(sums, value, &self.first[input]);
    }

    /// Works out the rest from the first layer's `sums`.
    #[inline(always)]
    pub fn activate(&self, sums: [f32; FIRST]) -> Activations<FIRST, SECOND> {
        let first = rectified(sums);
        // Four partial sums keep the additions from waiting for each other.
        let mut parts = [[0.0; SECOND]; 4];
        for (units, rows) in first.chunks_exact(4).zip(self.second.chunks_exact(4)) {
            for part in 0..4 {
                add_scaled(&mut parts[part], units[part], &rows[part]);
            }
        }
        let mut second = self.second[FIRST];
        for part in &parts {
            add_scaled(&mut second, 1.0, part);
        }
        let second = rectified(second);
        Activations {
            first,
            second,
            output: dot(&second, &self.output) + self.output_bias[0],
        }
    }

    /// Adds to `gradient` that of a loss which has `slope` in the output. Returns the loss's slopes
    /// in the first layer's sums: pass those to [`add_slopes`](Self::add_slopes) for each input.
    #[inline(always)]
    pub fn backpropagate(
        &self,
        units: &Activations<FIRST, SECOND>,
        slope: f32,
        gradient: &mut Self,
    ) -> [f32; FIRST] {
        self.backpropagate_leaking(LEAK, units, slope, gradient)
    }

    #[inline(always)]
    fn backpropagate_leaking(
        &self,
        leak: f32,
        units: &Activations<FIRST, SECOND>,
        slope: f32,
        gradient: &mut Self,
    ) -> [f32; FIRST] {
        gradient.output_bias[0] += slope;
        add_scaled(&mut gradient.output, slope, &units.second);
        let mut second = self.output;
        for (weight, &unit) in second.iter_mut().zip(&units.second) {
            *weight *= if unit > 0.0 { slope } else { slope * leak };
        }
        add_scaled(&mut gradient.second[FIRST], 1.0, &second);
        let mut first = [0.0; FIRST];
        for (index, &unit) in units.first.iter().enumerate() {
            if unit > 0.0 {
                add_scaled(&mut gradient.second[index], unit, &second);
                first[index] = dot(&self.second[index], &second);
            }
        }
        gradient.add_slopes(self.inputs(), 1.0, &first);
        first
    }

    /// Adds one input's part to this gradient.
    #[inline(always)]
    pub fn add_slopes(&mut self, input: usize, value: f32, slopes: &[f32; FIRST]) {
        add_scaled(&mut self.first[input], value, slopes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const INPUTS: [f32; 5] = [0.9, 0.0, -0.4, 1.0, 0.3];

    fn activate(network: &Network<12, 6>) -> Activations<12, 6> {
        let mut sums = network.biases();
        for (input, value) in INPUTS.into_iter().enumerate() {
            network.add_input(&mut sums, input, value);
        }
        network.activate(sums)
    }

    /// The loss is the output itself. The leak is no part of the true gradient, so it is left out.
    #[test]
    fn backpropagation_agrees_with_finite_differences() {
        const NUDGE: f32 = 1e-3;
        let mut angles = (1..).map(|count: u16| f32::from(count).powi(2));
        let network = Network::from_fn(INPUTS.len(), |_| angles.next().unwrap().sin());
        let mut gradient = Network::zero(INPUTS.len());
        let slopes = network.backpropagate_leaking(0.0, &activate(&network), 1.0, &mut gradient);
        for (input, value) in INPUTS.into_iter().enumerate() {
            gradient.add_slopes(input, value, &slopes);
        }

        let loss = |index: usize, nudge: f32| {
            let mut nudged = network.clone();
            *nudged.layers().into_iter().flatten().nth(index).unwrap() += nudge;
            activate(&nudged).output
        };
        let mut steep = 0;
        for (index, &mut slope) in gradient.layers().into_iter().flatten().enumerate() {
            let measured = (loss(index, NUDGE) - loss(index, -NUDGE)) / (2.0 * NUDGE);
            assert!(
                (measured - slope).abs() < 2e-3,
                "weight {index}: {measured} and {slope}"
            );
            steep += usize::from(slope.abs() > 0.02);
        }
        assert!(steep > 30, "{steep}");
    }
}
