//! All the weights of one evaluation, and the files that hold those with a network.

use std::sync::LazyLock;

use grid_core::Size;

use super::features::{FEATURES, Features};
use super::network::Network;
use super::weights::FEATURE_WEIGHTS;

/// A file holds each weight as a little-endian 16-bit multiple of one over this.
const FIXED_POINT: f32 = 4096.0;

/// The sizes of board that have a network, and what `examples/learn.rs` wrote for each.
const FILES: [(Size, &[u8]); 2] = [
    (Size::new(15, 17), include_bytes!("../../models/15x17.bin")),
    (Size::new(24, 40), include_bytes!("../../models/24x40.bin")),
];

static TRAINED: LazyLock<[Model; FILES.len()]> =
    LazyLock::new(|| FILES.map(|(size, bytes)| Model::from_bytes(size, bytes)));
static GENERAL: Model = Model {
    weights: FEATURE_WEIGHTS,
    network: None,
};

/// A weighted sum of the features, corrected by a network if there is one.
#[derive(Clone)]
pub(super) struct Model {
    pub weights: Features,
    pub network: Option<Network>,
}

impl Model {
    /// The best model that there is for a board of `size`.
    pub fn for_board(size: Size) -> &'static Self {
        let trained = FILES.iter().position(|&(known, _)| known == size);
        trained.map_or(&GENERAL, |index| &TRAINED[index])
    }

    /// Every weight, in the order of a file.
    pub fn parts(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let layers = self.network.iter_mut().flat_map(Network::layers);
        layers.chain([&mut self.weights[..]])
    }

    fn from_bytes(size: Size, bytes: &[u8]) -> Self {
        let mut model = Self {
            weights: [0.0; FEATURES],
            network: Some(Network::zero(size)),
        };
        for (weight, &stored) in model.parts().flatten().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(stored)) / FIXED_POINT;
        }
        model
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        let stored = |weight: &mut f32| ((*weight * FIXED_POINT).round() as i16).to_le_bytes();
        self.parts().flatten().flat_map(stored).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_file_has_every_weight() {
        for (size, bytes) in FILES {
            assert!(
                Model::for_board(size).clone().into_bytes() == bytes,
                "{size:?}"
            );
        }
    }
}
