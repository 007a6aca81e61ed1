//! A small neural network that corrects the evaluation on one size of board.
//!
//! Besides the features it sees where each side touches the open cells, so it can tell which tip of
//! a wall is ahead and how far that is from an edge.

use grid_core::{Bitboard, Size, Step};
use neural::{add_scaled, dot, rectified};

use super::features::{FEATURES, Features};
use super::field::Field;

pub(super) const FIRST: usize = 64;
pub(super) const SECOND: usize = 16;

/// Two hidden layers with rectifiers.
#[derive(Clone)]
pub(super) struct Network {
    size: Size,
    /// A row for each cell of mine, each of the enemy's, each feature, and the bias.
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
            first: vec![[0.0; FIRST]; 2 * size.area() + FEATURES + 1],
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

    #[inline(always)]
    pub fn evaluate<B: Bitboard>(&self, field: &Field<B>, features: &Features) -> Activations {
        let mut first = [0.0; FIRST];
        self.for_each_input(
            field,
            features,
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
        features: &Features,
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
        for (index, &feature) in features.iter().enumerate() {
            visit(2 * area + index, feature);
        }
        visit(2 * area + FEATURES, 1.0);
    }
}
