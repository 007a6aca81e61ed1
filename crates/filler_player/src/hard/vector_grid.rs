//! Boards that live in vector registers, one row to a lane.

use std::{array, fmt, iter};

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};
use grid_core::{Bitboard, Direction, Point, Size, set_operators};

/// Up to 16 rows of 32 columns, in one vector.
pub(super) type SmallGrid<S> = VectorGrid<u32x16<S>, 1>;
/// Up to 32 rows of 64 columns.
pub(super) type MediumGrid<S> = VectorGrid<u64x8<S>, 4>;

/// A band of rows in one 512-bit vector, with column 0 in each lane's lowest bit.
pub(super) trait Band:
    Copy
    + std::ops::BitAnd<Output = Self>
    + std::ops::BitOr<Output = Self>
    + std::ops::BitXor<Output = Self>
    + std::ops::Not<Output = Self>
{
    const SIZE: Size;

    fn cleared(self) -> Self;
    /// The band with just `point`, which may lie above or below it.
    fn only(self, point: Point) -> Self;
    fn moved_right(self, cols: i32) -> Self;
    fn moved_down(self, above: Self) -> Self;
    fn moved_up(self, below: Self) -> Self;
    fn is_empty(self) -> bool;
    fn count(self) -> usize;
    /// The cells in reading order, 64 to a word.
    fn words(self) -> [u64; 8];
}

macro_rules! impl_band {
    ($vector:ident, $lane:ty, $rows:literal) => {
        impl<S: Simd> Band for $vector<S> {
            const SIZE: Size = Size::new($rows, <$lane>::BITS as usize);

            #[inline(always)]
            fn cleared(self) -> Self {
                Self::splat(self.simd, 0)
            }

            #[inline(always)]
            fn only(self, point: Point) -> Self {
                let rows = Self::from_fn(self.simd, |row| row as $lane);
                rows.simd_eq(point.row as $lane)
                    .select(Self::splat(self.simd, 1 << point.col), self.cleared())
            }

            #[inline(always)]
            fn moved_right(self, cols: i32) -> Self {
                if cols.unsigned_abs() >= <$lane>::BITS {
                    return self.cleared();
                }
                (self << cols.max(0).unsigned_abs()) >> cols.min(0).unsigned_abs()
            }

            #[inline(always)]
            fn moved_down(self, above: Self) -> Self {
                above.slide::<{ $rows - 1 }>(self)
            }

            #[inline(always)]
            fn moved_up(self, below: Self) -> Self {
                self.slide::<1>(below)
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self.simd_eq(0).all_true()
            }

            #[inline(always)]
            fn count(self) -> usize {
                self.count_ones().reduce_sum() as usize
            }

            #[inline(always)]
            fn words(self) -> [u64; 8] {
                self.bitcast::<u64x8<S>>().into()
            }
        }
    };
}

impl_band!(u32x16, u32, 16);
impl_band!(u64x8, u64, 8);

/// A board of `N` bands. Compilers do not reliably keep an array of rows in registers by themselves.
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
        let mut only = *self;
        for (index, band) in only.0.iter_mut().enumerate() {
            *band = band.only(point - Point::new((index * V::SIZE.rows) as i32, 0));
        }
        only
    }

    #[inline(always)]
    fn combine(&mut self, other: &Self, on_bands: impl Fn(V, V) -> V) {
        for index in 0..N {
            self.0[index] = on_bands(self.0[index], other.0[index]);
        }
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
        let mut count = 0;
        for band in self.0 {
            count += band.count();
        }
        count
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
        let words: [[u64; 8]; N] = array::from_fn(|index| self.0[index].words());
        let (mut index, mut left) = (0, words[0][0]);
        iter::from_fn(move || {
            while left == 0 {
                index += 1;
                left = *words.as_flattened().get(index)?;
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
        let mut shifted = *self;
        for _ in 0..offset.row {
            shifted = shifted.stepped(Direction::Down);
        }
        for _ in offset.row..0 {
            shifted = shifted.stepped(Direction::Up);
        }
        for band in &mut shifted.0 {
            *band = band.moved_right(offset.col);
        }
        shifted
    }

    #[inline(always)]
    fn stepped(&self, direction: Direction) -> Self {
        let outside = self.0[0].cleared();
        let band_at = |index: usize| self.0.get(index).copied().unwrap_or(outside);
        let mut stepped = *self;
        for (index, band) in stepped.0.iter_mut().enumerate() {
            *band = match direction {
                Direction::Right => band.moved_right(1),
                Direction::Left => band.moved_right(-1),
                Direction::Down => band.moved_down(band_at(index.wrapping_sub(1))),
                Direction::Up => band.moved_up(band_at(index + 1)),
            };
        }
        stepped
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
