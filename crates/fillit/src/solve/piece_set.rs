//! Sets of pieces.

use std::ops::{BitAnd, BitOr, Sub};

use grid_core::Piece;

/// A set of pieces, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PieceSet(u32);

impl PieceSet {
    /// Sorts after every set of real pieces.
    pub const MAX: Self = Self(u32::MAX);

    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub fn matching(pieces: &[&Piece], test: impl Fn(&Piece) -> bool) -> Self {
        let bits = pieces.iter().rev().map(|piece| u32::from(test(piece)));
        Self(bits.fold(0, |set, bit| set << 1 | bit))
    }

    pub fn bits(self) -> u64 {
        self.0.into()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The set less one of `twins`. It is always the first that goes, so that the same shapes left
    /// always make the same set.
    pub fn without_one_of(self, twins: Self) -> Self {
        let Self(present) = self & twins;
        self - Self(present & present.wrapping_neg())
    }
}

impl BitAnd for PieceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for PieceSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for PieceSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
