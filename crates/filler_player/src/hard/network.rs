//! A small neural network that corrects the evaluation on the smallest standard board.
//!
//! Besides the features it sees where each side touches the open cells, so it can tell which tip of
//! a wall is ahead and how far that is from an edge.

use std::sync::LazyLock;

use grid_core::{Bitboard, Size};

use super::features::{FEATURES, Features};
use super::field::Field;

/// The size of board that the network knows.
pub(super) const BOARD: Size = Size::new(15, 17);
const CELL_INPUTS: usize = 2 * BOARD.area();
pub(super) const FIRST: usize = 64;
pub(super) const SECOND: usize = 16;
/// The weights are stored as 16-bit multiples of one over this.
const FIXED_POINT: f32 = 4096.0;

/// The network that `examples/fit.rs` made.
pub(super) static TRAINED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

/// Two hidden layers with rectifiers.
#[derive(Clone)]
pub(super) struct Network {
    /// A row for each cell input, each feature, and the bias.
    pub first: Vec<[f32; FIRST]>,
    /// A row for each unit of the first layer, and the bias.
    pub second: Vec<[f32; SECOND]>,
    pub output: [f32; SECOND],
}

/// The units' values for one position.
pub(super) struct Activations {
    pub first: [f32; FIRST],
    pub second: [f32; SECOND],
    pub output: f32,
}

impl Network {
    pub fn zero() -> Self {
        Self {
            first: vec![[0.0; FIRST]; CELL_INPUTS + FEATURES + 1],
            second: vec![[0.0; SECOND]; FIRST + 1],
            output: [0.0; SECOND],
        }
    }

    /// Every weight, layer by layer.
    pub fn layers(&mut self) -> [&mut [f32]; 3] {
        [
            self.first.as_flattened_mut(),
            self.second.as_flattened_mut(),
            &mut self.output,
        ]
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let mut network = Self::zero();
        for (weight, &stored) in network
            .layers()
            .into_iter()
            .flatten()
            .zip(bytes.as_chunks().0)
        {
            *weight = f32::from(i16::from_le_bytes(stored)) / FIXED_POINT;
        }
        network
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        let weights = self.layers().into_iter().flatten();
        weights
            .flat_map(|weight| ((*weight * FIXED_POINT).round() as i16).to_le_bytes())
            .collect()
    }

    /// Multiplies and adds apart, in a fixed order, so that every processor gets the same bits.
    #[inline(always)]
    pub fn evaluate<B: Bitboard>(&self, field: &Field<B>, features: &Features) -> Activations {
        let mut first = [0.0; FIRST];
        for_each_input(
            field,
            features,
            #[inline(always)]
            |row, input| add_scaled(&mut first, &self.first[row], input),
        );
        rectify(&mut first);

        // Four partial sums keep the additions from waiting for each other.
        let mut sums = [
            self.second[FIRST],
            [0.0; SECOND],
            [0.0; SECOND],
            [0.0; SECOND],
        ];
        for (units, rows) in first
            .as_chunks::<4>()
            .0
            .iter()
            .zip(self.second.as_chunks::<4>().0)
        {
            for part in 0..4 {
                add_scaled(&mut sums[part], &rows[part], units[part]);
            }
        }
        let mut second = [0.0; SECOND];
        for sum in &sums {
            add_scaled(&mut second, sum, 1.0);
        }
        rectify(&mut second);
        Activations {
            first,
            second,
            output: dot(&second, &self.output),
        }
    }
}

/// Calls `visit` with the row of the first layer, and the value, of each input that is not 0.
#[inline(always)]
pub(super) fn for_each_input<B: Bitboard>(
    field: &Field<B>,
    features: &Features,
    mut visit: impl FnMut(usize, f32),
) {
    let near = field.open.grown_with_corners();
    for (first_row, held) in [(0, &field.mine), (BOARD.area(), &field.theirs)] {
        for cell in (near.clone() & held).points() {
            visit(
                first_row + cell.row as usize * BOARD.cols + cell.col as usize,
                1.0,
            );
        }
    }
    for (index, &feature) in features.iter().enumerate() {
        visit(CELL_INPUTS + index, feature);
    }
    visit(CELL_INPUTS + FEATURES, 1.0);
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}

#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline(always)]
fn rectify<const N: usize>(units: &mut [f32; N]) {
    for unit in units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_network_has_every_weight() {
        assert_eq!(TRAINED.clone().into_bytes(), include_bytes!("network.bin"));
    }
}
