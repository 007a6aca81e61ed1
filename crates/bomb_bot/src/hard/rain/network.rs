//! A small neural network that turns an afterstate's features into a chance.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use neural::{add_scaled, dot, rectified};
use rand::Rng;

use super::features::{Afterstate, FEATURES};

const WIDE: usize = 32;
const NARROW: usize = 16;

/// Estimates a player's risk. `examples/train.rs` writes its file.
pub(in crate::hard) static RISK_NETWORK: LazyLock<Network> = LazyLock::new(|| {
    include_str!("risk_network.txt")
        .parse()
        .expect("the built-in network fits its inputs")
});

/// Two hidden layers of rectified units, and one logistic output.
#[derive(Clone)]
pub(in crate::hard) struct Network {
    first: Layer<FEATURES, WIDE>,
    second: Layer<WIDE, NARROW>,
    last: Layer<NARROW, 1>,
}

impl Network {
    pub(super) const ZERO: Self = Self {
        first: Layer::ZERO,
        second: Layer::ZERO,
        last: Layer::ZERO,
    };

    pub(super) fn random(rng: &mut impl Rng) -> Self {
        let mut network = Self::ZERO;
        network
            .parts()
            .flatten()
            .for_each(|parameter| *parameter = rng.random_range(-0.25..0.25));
        network
    }

    /// The chance of dying soon.
    pub(super) fn risk(&self, afterstate: &Afterstate) -> f32 {
        if afterstate.hazard == 1.0 {
            return 1.0;
        }
        afterstate.hazard + (1.0 - afterstate.hazard) * self.evaluate(&afterstate.features)
    }

    fn evaluate(&self, features: &[f32; FEATURES]) -> f32 {
        let wide = rectified(self.first.apply(features));
        let narrow = rectified(self.second.apply(&wide));
        logistic(self.last.apply(&narrow)[0])
    }

    /// Adds to `gradient` that of a loss whose slope in the last layer's sum is `slope(output)`.
    pub(super) fn backpropagate(
        &self,
        features: &[f32; FEATURES],
        slope: impl Fn(f32) -> f32,
        gradient: &mut Self,
    ) {
        let wide = rectified(self.first.apply(features));
        let narrow = rectified(self.second.apply(&wide));
        let slopes = [slope(logistic(self.last.apply(&narrow)[0]))];
        gradient.last.accumulate(&narrow, &slopes);
        let slopes = self.last.pull_back(&narrow, &slopes);
        gradient.second.accumulate(&wide, &slopes);
        let slopes = self.second.pull_back(&wide, &slopes);
        gradient.first.accumulate(features, &slopes);
    }

    /// Each layer's weights and biases.
    pub(super) fn parts(&mut self) -> impl Iterator<Item = &mut [f32]> {
        [self.first.parts(), self.second.parts(), self.last.parts()]
            .into_iter()
            .flatten()
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}\n{}", self.first, self.second, self.last)
    }
}

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut numbers = text.split_whitespace();
        let mut network = Self::ZERO;
        for parameter in network.parts().flatten() {
            *parameter = numbers
                .next()
                .ok_or("too few weights")?
                .parse()
                .map_err(|_| "a weight is no number")?;
        }
        numbers
            .next()
            .map_or(Ok(network), |_| Err("too many weights"))
    }
}

#[derive(Clone)]
struct Layer<const IN: usize, const OUT: usize> {
    weights: [[f32; OUT]; IN],
    biases: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const ZERO: Self = Self {
        weights: [[0.0; OUT]; IN],
        biases: [0.0; OUT],
    };

    fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut sums = self.biases;
        for (&input, row) in inputs.iter().zip(&self.weights) {
            add_scaled(&mut sums, input, row);
        }
        sums
    }

    fn accumulate(&mut self, inputs: &[f32; IN], slopes: &[f32; OUT]) {
        for (&input, row) in inputs.iter().zip(&mut self.weights) {
            add_scaled(row, input, slopes);
        }
        add_scaled(&mut self.biases, 1.0, slopes);
    }

    /// The slopes in the sums that were rectified to give `inputs`.
    fn pull_back(&self, inputs: &[f32; IN], slopes: &[f32; OUT]) -> [f32; IN] {
        std::array::from_fn(|input| {
            let slope = dot(&self.weights[input], slopes);
            if inputs[input] > 0.0 { slope } else { 0.0 }
        })
    }

    fn parts(&mut self) -> [&mut [f32]; 2] {
        [self.weights.as_flattened_mut(), &mut self.biases]
    }
}

/// A line for each input's weights, and one for the biases.
impl<const IN: usize, const OUT: usize> fmt::Display for Layer<IN, OUT> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.weights
            .iter()
            .chain([&self.biases])
            .try_for_each(|row| {
                writeln!(f, "{}", row.map(|weight| format!("{weight:.4}")).join(" "))
            })
    }
}

fn logistic(sum: f32) -> f32 {
    1.0 / (1.0 + (-sum).exp())
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The loss is the cross-entropy with a target of 1, whose slope in the last sum is `output - 1`.
    #[test]
    fn backpropagation_agrees_with_finite_differences() {
        const NUDGE: f32 = 1e-3;
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let network = Network::random(&mut rng);
        let features = std::array::from_fn(|_| rng.random());
        let mut gradient = Network::ZERO;
        network.backpropagate(&features, |output| output - 1.0, &mut gradient);

        let loss = |index: usize, nudge: f32| {
            let mut nudged = network.clone();
            *nudged.parts().flatten().nth(index).unwrap() += nudge;
            -nudged.evaluate(&features).ln()
        };
        let mut steep = 0;
        for (index, &mut slope) in gradient.parts().flatten().enumerate() {
            let measured = (loss(index, NUDGE) - loss(index, -NUDGE)) / (2.0 * NUDGE);
            assert!(
                (measured - slope).abs() < 2e-4,
                "weight {index}: {measured} and {slope}"
            );
            steep += usize::from(slope.abs() > 2e-3);
        }
        assert!(steep > 500, "{steep}");
    }
}
