//! One vector of a board's rows.

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};
use grid_core::Size;

/// Some rows in one 512-bit vector, with column 0 in each lane's lowest bit.
pub(super) trait Band:
    Copy
    + std::ops::BitAnd<Output = Self>
    + std::ops::BitOr<Output = Self>
    + std::ops::BitXor<Output = Self>
    + std::ops::Not<Output = Self>
{
    const SIZE: Size;

    fn cleared(self) -> Self;
    /// The band with `cells` in every lane.
    fn filled(self, cells: u64) -> Self;
    /// The row that each lane holds in band number `band` of `bands`.
    fn rows(self, band: usize, bands: usize) -> Self;
    /// Just the lanes in which `rows` has `row`.
    fn in_row(self, rows: Self, row: usize) -> Self;
    fn lane(self, lane: usize) -> u64;
    fn moved_right(self, cols: i32) -> Self;
    fn moved_down(self) -> Self;
    fn moved_up(self) -> Self;
    fn is_empty(self) -> bool;
    /// The number of cells in each lane, added to `counts`.
    fn tally(self, counts: Self) -> Self;
    fn sum(self) -> usize;
    /// The lanes in order, 64 cells to a word.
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
            fn filled(self, cells: u64) -> Self {
                Self::splat(self.simd, cells as $lane)
            }

            #[inline(always)]
            fn rows(self, band: usize, bands: usize) -> Self {
                Self::from_fn(self.simd, |lane| (lane * bands + band) as $lane)
            }

            #[inline(always)]
            fn in_row(self, rows: Self, row: usize) -> Self {
                rows.simd_eq(row as $lane).select(self, self.cleared())
            }

            #[inline(always)]
            fn lane(self, lane: usize) -> u64 {
                self[lane].into()
            }

            #[inline(always)]
            fn moved_right(self, cols: i32) -> Self {
                if cols.unsigned_abs() >= <$lane>::BITS {
                    return self.cleared();
                }
                (self << cols.max(0).unsigned_abs()) >> cols.min(0).unsigned_abs()
            }

            #[inline(always)]
            fn moved_down(self) -> Self {
                self.cleared().slide::<{ $rows - 1 }>(self)
            }

            #[inline(always)]
            fn moved_up(self) -> Self {
                self.slide::<1>(self.cleared())
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self.simd_eq(0).all_true()
            }

            #[inline(always)]
            fn tally(self, counts: Self) -> Self {
                counts + self.count_ones()
            }

            #[inline(always)]
            fn sum(self) -> usize {
                self.reduce_sum() as usize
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
