//! A small neural network that turns an afterstate's features into a chance.

use std::sync::LazyLock;

use neural::Activations;

use super::features::{Afterstate, FEATURES};

const FIRST: usize = 32;
const SECOND: usize = 16;

/// Its output is the log-odds of dying soon, for a player who lives through this tick.
pub(in crate::hard) type Network = neural::Network<FIRST, SECOND>;

/// The network that plays. `examples/train.rs` writes its file.
pub(in crate::hard) static RISK_NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(FEATURES, include_bytes!("risk_network.bin"))
        .expect("the built-in network fits its inputs")
});

impl Afterstate {
    /// The chance of dying soon.
    pub fn risk(&self, network: &Network) -> f32 {
        if self.hazard == 1.0 {
            return 1.0;
        }
        self.hazard + (1.0 - self.hazard) * logistic(self.activate(network).output)
    }

    /// Adds to `gradient` that of the cross-entropy between the [risk](Self::risk) and `target`.
    pub fn add_error(&self, network: &Network, target: f32, gradient: &mut Network) {
        let units = self.activate(network);
        let later = logistic(units.output);
        let risk = self.hazard + (1.0 - self.hazard) * later;
        let slope = (risk - target) * later / risk.max(f32::MIN_POSITIVE);
        let slopes = network.backpropagate(&units, slope, gradient);
        for (input, &value) in self.features.iter().enumerate() {
            gradient.add_slopes(input, value, &slopes);
        }
    }

    fn activate(&self, network: &Network) -> Activations<FIRST, SECOND> {
        let mut sums = network.biases();
        for (input, &value) in self.features.iter().enumerate() {
            network.add_input(&mut sums, input, value);
        }
        network.activate(sums)
    }
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `neural` checks the gradient from the output back, so the output's own bias is enough here.
    #[test]
    fn the_slope_agrees_with_finite_differences_of_the_cross_entropy() {
        const TARGET: f32 = 0.9;
        let afterstate = Afterstate {
            hazard: 0.2,
            features: [0.3; FEATURES],
        };
        let loss = |nudge: f32| {
            let mut network = RISK_NETWORK.clone();
            network.layers()[3][0] += nudge;
            let risk = afterstate.risk(&network);
            -TARGET * risk.ln() - (1.0 - TARGET) * (1.0 - risk).ln()
        };
        let mut gradient = Network::zero(FEATURES);
        afterstate.add_error(&RISK_NETWORK, TARGET, &mut gradient);
        let (slope, measured) = (gradient.layers()[3][0], (loss(0.01) - loss(-0.01)) / 0.02);
        assert!(
            (slope / measured - 1.0).abs() < 0.01,
            "{slope} and {measured}"
        );
    }
}
