//! A small neural network that corrects the evaluation on one size of board.
//!
//! Besides the features it sees where each side touches the open cells, so it can tell which tip of
//! a wall is ahead and how far that is from an edge.

use grid_core::{Bitboard, Size, Step};
use neural::{add_scaled, dot, rectified};

use super::features::{FEATURES, Features, IN_RACES, PER_RACE};
use super::field::Field;

pub(super) const FIRST: usize = 64;
pub(super) const SECOND: usize = 16;
/// The features, their weighted sum, and 1 for the bias.
pub(super) const INPUTS: usize = FEATURES + 2;
/// A file holds each weight as a little-endian 16-bit multiple of one over this.
const FIXED_POINT: f32 = 4096.0;

/// Two hidden layers with rectifiers.
#[derive(Clone)]
pub(super) struct Network {
    size: Size,
    /// A row for each cell of mine, each of the enemy's, and each other input.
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
    pub fn zero(size: Size) -> Self {
        Self {
            size,
            first: vec![[0.0; FIRST]; 2 * size.area() + INPUTS],
            second: vec![[0.0; SECOND]; FIRST + 1],
            output: [0.0; SECOND],
        }
    }

    pub fn from_bytes(size: Size, bytes: &[u8]) -> Self {
        let mut network = Self::zero(size);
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
        let stored = |weight: &mut f32| ((*weight * FIXED_POINT).round() as i16).to_le_bytes();
        self.layers()
            .into_iter()
            .flatten()
            .flat_map(stored)
            .collect()
    }

    /// The inputs other than cells, on a board where `unit` is a typical `lead`.
    #[inline(always)]
    pub fn inputs(features: &Features, lead: f32, unit: f32) -> [f32; INPUTS] {
        let mut inputs = [1.0; INPUTS];
        // A race's counts are nearly alike, and learning is quicker on their differences.
        let next = features[2..].iter().chain(&[0.0; 2]);
        for (index, (feature, next)) in features.iter().zip(next).enumerate() {
            inputs[index] = match index % PER_RACE {
                _ if index >= IN_RACES => feature / unit / 2.0,
                place if place < PER_RACE - 2 => (feature - next) / unit,
                _ => feature / unit / 4.0,
            };
        }
        inputs[FEATURES] = lead / unit;
        inputs
    }

    /// Every weight, layer by layer.
    pub fn layers(&mut self) -> [&mut [f32]; 3] {
        [
            self.first.as_flattened_mut(),
            self.second.as_flattened_mut(),
            &mut self.output,
        ]
    }

    #[inline(always)]
    pub fn evaluate<B: Bitboard>(&self, field: &Field<B>, inputs: &[f32; INPUTS]) -> Activations {
        let mut first = [0.0; FIRST];
        self.for_each_input(
            field,
            inputs,
            #[inline(always)]
            |row, input| add_scaled(&mut first, input, &self.first[row]),
        );
        let first = rectified(first);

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
                add_scaled(&mut sums[part], units[part], &rows[part]);
            }
        }
        let mut second = [0.0; SECOND];
        for sum in &sums {
            add_scaled(&mut second, 1.0, sum);
        }
        let second = rectified(second);
        Activations {
            first,
            second,
            output: dot(&second, &self.output),
        }
    }

    /// Calls `visit` with the row of the first layer, and the value, of each input that is not 0.
    #[inline(always)]
    pub fn for_each_input<B: Bitboard>(
        &self,
        field: &Field<B>,
        inputs: &[f32; INPUTS],
        mut visit: impl FnMut(usize, f32),
    ) {
        let area = self.size.area();
        let near = field
            .open
            .spread(Step::SidesAndCorners, &(field.mine.clone() | &field.theirs));
        for (first_row, held) in [(0, &field.mine), (area, &field.theirs)] {
            for cell in (near.clone() & held).points() {
                visit(
                    first_row + cell.row as usize * self.size.cols + cell.col as usize,
                    1.0,
                );
            }
        }
        for (index, &input) in inputs.iter().enumerate() {
            visit(2 * area + index, input);
        }
    }
}
