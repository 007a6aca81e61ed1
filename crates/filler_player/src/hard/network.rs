//! The inputs of a small neural network that corrects the evaluation on one size of board.
//!
//! Besides the features it sees where each side touches the open cells, so it can tell which tip of
//! a wall is ahead and how far that is from an edge.

use grid_core::{Bitboard, Size, Step};
use neural::Activations;

use super::features::{FEATURES, Features, IN_RACES, PER_RACE};
use super::field::Field;

const FIRST: usize = 64;
const SECOND: usize = 16;
/// The features and their weighted sum. They come after an input for each cell of mine, and one for
/// each of the enemy's.
const NUMBERS: usize = FEATURES + 1;

/// Its output is what to add to the lead, in typical leads.
pub(super) type Network = neural::Network<FIRST, SECOND>;

/// A position as the network sees it.
pub(super) struct Inputs<B> {
    size: Size,
    /// My cells that touch an open one, and the enemy's.
    fronts: [B; 2],
    numbers: [f32; NUMBERS],
}

/// The number of inputs for a board of `size`.
pub(super) fn input_count(size: Size) -> usize {
    2 * size.area() + NUMBERS
}

impl<B: Bitboard> Inputs<B> {
    /// `unit` is a typical `lead` on a board of `size`.
    #[inline(always)]
    pub fn new(field: &Field<B>, size: Size, features: &Features, lead: f32, unit: f32) -> Self {
        let mut numbers = [lead / unit; NUMBERS];
        // A race's counts are nearly alike, and learning is quicker on their differences.
        let next = features[2..].iter().chain(&[0.0; 2]);
        for (index, (feature, next)) in features.iter().zip(next).enumerate() {
            numbers[index] = match index % PER_RACE {
                _ if index >= IN_RACES => feature / unit / 2.0,
                place if place < PER_RACE - 2 => (feature - next) / unit,
                _ => feature / unit / 4.0,
            };
        }
        let held = field.mine.clone() | &field.theirs;
        let near = field.open.spread(Step::SidesAndCorners, &held);
        Self {
            size,
            fronts: [near.clone() & &field.mine, near & &field.theirs],
            numbers,
        }
    }

    #[inline(always)]
    pub fn activate(&self, network: &Network) -> Activations<FIRST, SECOND> {
        let mut sums = network.biases();
        self.for_each(
            #[inline(always)]
            |input, value| network.add_input(&mut sums, input, value),
        );
        network.activate(sums)
    }

    /// Calls `visit` with the number and the value of each input that is not 0.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, f32)) {
        let (area, cols) = (self.size.area(), self.size.cols);
        for (side, front) in self.fronts.iter().enumerate() {
            for cell in front.points() {
                visit(
                    side * area + cell.row as usize * cols + cell.col as usize,
                    1.0,
                );
            }
        }
        for (index, &number) in self.numbers.iter().enumerate() {
            visit(2 * area + index, number);
        }
    }
}
