//! Just enough of square matrices for Newton's method.

use std::ops::{Index, IndexMut};

#[derive(Clone)]
pub(super) struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub fn diagonal(size: usize, value: f64) -> Self {
        let on_diagonal = |cell| if cell % (size + 1) == 0 { value } else { 0.0 };
        let cells = (0..size * size).map(on_diagonal).collect();
        Self { size, cells }
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.size).map(|row| dot(&self[row], vector)).collect()
    }

    /// Gauss-Jordan elimination. A positive definite matrix needs no choice of pivots.
    pub fn inverse(mut self) -> Self {
        for pivot in 0..self.size {
            let scale = 1.0 / std::mem::replace(&mut self[pivot][pivot], 1.0);
            self[pivot].iter_mut().for_each(|cell| *cell *= scale);
            let pivot_row = self[pivot].to_vec();
            for row in (0..self.size).filter(|&row| row != pivot) {
                let factor = std::mem::take(&mut self[row][pivot]);
                let cells = self[row].iter_mut().zip(&pivot_row);
                cells.for_each(|(cell, above)| *cell -= factor * above);
            }
        }
        self
    }
}

impl Index<usize> for Matrix {
    type Output = [f64];

    fn index(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..self.size]
    }
}

impl IndexMut<usize> for Matrix {
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[row * self.size..][..self.size]
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
