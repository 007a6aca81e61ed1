//! A table that vector instructions can fill and read.

use fearless_simd::prelude::*;

use super::scan::MAX_LANES;

/// Rows of `N` words, stored by column. It keeps its memory from one use to the next.
pub struct Columns<const N: usize> {
    columns: [Vec<u64>; N],
}

/// The rows that have been written to [`Columns`].
pub struct Rows<'a, const N: usize> {
    columns: [&'a mut [u64]; N],
    len: usize,
}

impl<const N: usize> Default for Columns<N> {
    fn default() -> Self {
        Self {
            columns: [const { Vec::new() }; N],
        }
    }
}

impl<const N: usize> Columns<N> {
    /// No rows, and room for `capacity`.
    #[inline(always)]
    pub fn start(&mut self, capacity: usize) -> Rows<'_, N> {
        // A whole vector is written, even for the last row.
        let room = capacity + MAX_LANES;
        let columns = self.columns.each_mut().map(|column| {
            column.resize(room.max(column.len()), 0);
            &mut column[..room]
        });
        Rows { columns, len: 0 }
    }
}

impl<'a, const N: usize> Rows<'a, N> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, row: [u64; N]) {
        for (column, word) in self.columns.iter_mut().zip(row) {
            column[self.len] = word;
        }
        self.len += 1;
    }

    /// Adds a row for each lane that `is_kept`.
    #[inline(always)]
    pub fn push_lanes<S: Simd>(&mut self, vectors: [S::u64s; N], is_kept: S::mask64s) {
        for (column, vector) in self.columns.iter_mut().zip(vectors) {
            vector
                .compress(is_kept)
                .store_slice(&mut column[self.len..self.len + S::u64s::LEN]);
        }
        self.len += is_kept.to_bitmask().count_ones() as usize;
    }

    /// The rows from `start` on, and the lanes that have one.
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, start: usize) -> ([S::u64s; N], S::mask64s) {
        let mut vectors = [S::u64s::splat(simd, 0); N];
        for (vector, column) in vectors.iter_mut().zip(&self.columns) {
            *vector = S::u64s::from_slice(simd, &column[start..start + S::u64s::LEN]);
        }
        let ranks = S::u64s::from_fn(simd, |lane| lane as u64);
        (vectors, ranks.simd_lt((self.len - start) as u64))
    }

    #[inline(always)]
    pub fn into_columns(self) -> [&'a [u64]; N] {
        self.columns.map(|column| &column[..self.len])
    }
}
