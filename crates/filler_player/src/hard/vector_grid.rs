//! Boards that live in vector registers, one row to a lane.

use std::{array, fmt, iter};

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};
use grid_core::{Bitboard, Point, Size, Step, set_operators};

use super::band::Band;
use crate::torus::Roll;

/// Up to 16 rows of 32 columns, in one vector.
pub(super) type SmallGrid<S> = VectorGrid<u32x16<S>, 1>;
/// Up to 32 rows of 64 columns.
pub(super) type MediumGrid<S> = VectorGrid<u64x8<S>, 4>;

/// A board of `N` bands. Compilers do not reliably keep an array of rows in registers by themselves.
///
/// The rows are dealt to the bands in turn, so that a step up or down moves lanes in only one band.
#[derive(Clone, Copy)]
pub(super) struct VectorGrid<V, const N: usize>([V; N]);

impl<V: Band, const N: usize> VectorGrid<V, N> {
    pub const SIZE: Size = Size::new(N * V::SIZE.rows, V::SIZE.cols);

    pub fn empty<S: Simd>(simd: S) -> Self
    where
        V: SimdBase<S>,
    {
        Self([V::splat(simd, Default::default()); N])
    }

    #[inline(always)]
    fn only(&self, point: Point) -> Self {
        self.only_row(point.row as usize, 1 << point.col)
    }

    /// The board with just `cells`, in one row.
    #[inline(always)]
    fn only_row(&self, row: usize, cells: u64) -> Self {
        let mut only = *self;
        for (index, band) in only.0.iter_mut().enumerate() {
            *band = band.filled(cells).in_row(band.rows(index, N), row);
        }
        only
    }

    #[inline(always)]
    fn row(&self, row: usize) -> u64 {
        self.0[row % N].lane(row / N)
    }

    #[inline(always)]
    fn shifted_on(&self, surface: impl Surface, offset: Point) -> Self {
        let mut shifted = *self;
        for _ in 0..offset.row {
            shifted = surface.down(shifted);
        }
        for _ in offset.row..0 {
            shifted = surface.up(shifted);
        }
        for band in &mut shifted.0 {
            *band = surface.right(*band, offset.col);
        }
        shifted
    }

    #[inline(always)]
    fn spread_on(&self, surface: impl Surface, step: Step, passable: &Self) -> Self {
        let mut reached = *self;
        for band in &mut reached.0 {
            *band = *band | surface.right(*band, 1) | surface.right(*band, -1);
        }
        if step != Step::AlongRow {
            let start = if step == Step::Sides { *self } else { reached };
            reached |= surface.down(start) | surface.up(start);
        }
        (reached & passable) | self
    }

    #[inline(always)]
    fn combine(&mut self, other: &Self, on_bands: impl Fn(V, V) -> V) {
        for index in 0..N {
            self.0[index] = on_bands(self.0[index], other.0[index]);
        }
    }
}

/// What becomes of the cells that move off the map.
trait Surface: Copy {
    fn right<V: Band>(self, band: V, cols: i32) -> V;
    fn down<V: Band, const N: usize>(self, grid: VectorGrid<V, N>) -> VectorGrid<V, N>;
    fn up<V: Band, const N: usize>(self, grid: VectorGrid<V, N>) -> VectorGrid<V, N>;
}

/// They are lost.
#[derive(Clone, Copy)]
struct Flat;

impl Surface for Flat {
    #[inline(always)]
    fn right<V: Band>(self, band: V, cols: i32) -> V {
        band.moved_right(cols)
    }

    #[inline(always)]
    fn down<V: Band, const N: usize>(self, grid: VectorGrid<V, N>) -> VectorGrid<V, N> {
        let mut moved = grid;
        moved.0[1..].copy_from_slice(&grid.0[..N - 1]);
        moved.0[0] = grid.0[N - 1].moved_down();
        moved
    }

    #[inline(always)]
    fn up<V: Band, const N: usize>(self, grid: VectorGrid<V, N>) -> VectorGrid<V, N> {
        let mut moved = grid;
        moved.0[..N - 1].copy_from_slice(&grid.0[1..]);
        moved.0[N - 1] = grid.0[0].moved_up();
        moved
    }
}

/// They come in at the opposite edge of a map of this size.
#[derive(Clone, Copy)]
struct Round(Size);

impl Surface for Round {
    #[inline(always)]
    fn right<V: Band>(self, band: V, cols: i32) -> V {
        let width = self.0.cols as i32;
        let cols = if cols < 0 { cols + width } else { cols };
        (band.moved_right(cols) | band.moved_right(cols - width))
            & band.filled(u64::MAX >> (64 - width))
    }

    #[inline(always)]
    fn down<V: Band, const N: usize>(self, grid: VectorGrid<V, N>) -> VectorGrid<V, N> {
        let last = grid.row(self.0.rows - 1);
        Flat.down(grid ^ grid.only_row(self.0.rows - 1, last)) | grid.only_row(0, last)
    }

    #[inline(always)]
    fn up<V: Band, const N: usize>(self, grid: VectorGrid<V, N>) -> VectorGrid<V, N> {
        Flat.up(grid) | grid.only_row(self.0.rows - 1, grid.row(0))
    }
}

set_operators!([V: Band, const N: usize] VectorGrid<V, N>);

impl<V: Band, const N: usize> Bitboard for VectorGrid<V, N> {
    #[inline(always)]
    fn cleared(&self) -> Self {
        Self([self.0[0].cleared(); N])
    }

    #[inline(always)]
    fn contains(&self, point: Point) -> bool {
        Self::SIZE.contains(point) && self.intersects(&self.only(point))
    }

    #[inline(always)]
    fn insert(&mut self, point: Point) {
        *self |= self.only(point);
    }

    #[inline(always)]
    fn remove(&mut self, point: Point) {
        *self -= self.only(point);
    }

    #[inline(always)]
    fn count(&self) -> usize {
        let mut counts = self.0[0].cleared();
        for band in self.0 {
            counts = band.tally(counts);
        }
        counts.sum()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        let mut any = self.0[0];
        for band in self.0 {
            any = any | band;
        }
        any.is_empty()
    }

    #[inline(always)]
    fn points(&self) -> impl Iterator<Item = Point> {
        const { assert!(N == 1 || V::SIZE.cols == 64, "a word must be one row") };
        let words: [[u64; 8]; N] = array::from_fn(|index| self.0[index].words());
        let (mut index, mut left) = (0, words[0][0]);
        iter::from_fn(move || {
            while left == 0 {
                index += 1;
                left = *words[index % N].get(index / N)?;
            }
            let cell = index * 64 + left.trailing_zeros() as usize;
            left &= left - 1;
            Some(Point::new(
                (cell / V::SIZE.cols) as i32,
                (cell % V::SIZE.cols) as i32,
            ))
        })
    }

    #[inline(always)]
    fn shifted(&self, offset: Point) -> Self {
        self.shifted_on(Flat, offset)
    }

    #[inline(always)]
    fn spread(&self, step: Step, passable: &Self) -> Self {
        self.spread_on(Flat, step, passable)
    }
}

impl<V: Band, const N: usize> Roll for VectorGrid<V, N> {
    #[inline(always)]
    fn rolled(&self, offset: Point, size: Size) -> Self {
        self.shifted_on(Round(size), offset)
    }

    #[inline(always)]
    fn spread_round(&self, step: Step, passable: &Self, size: Size) -> Self {
        self.spread_on(Round(size), step, passable)
    }
}

impl<V: Band, const N: usize> PartialEq for VectorGrid<V, N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self ^ other).is_empty()
    }
}

impl<V: Band, const N: usize> Eq for VectorGrid<V, N> {}

impl<V: Band, const N: usize> fmt::Debug for VectorGrid<V, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.points()).finish()
    }
}
