//! A position of a sweep, in sixteen bytes.

use std::ops::Sub;

/// The cells of a window that a node may change. They cover a standing bar on the largest board,
/// and leave room in a word for one byte more.
pub(super) const WINDOW_BITS: usize = 55;
pub(super) const WINDOW: u64 = (1 << WINDOW_BITS) - 1;

/// A position, but for the pieces left, which its group knows.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The cells that are not free, from `cell` on.
    pub filled: u64,
    /// Where the sweep's trail has the last placement that was recorded on the way here.
    pub link: u32,
    /// The first free cell.
    pub cell: u8,
    /// How many more cells will stay empty.
    pub holes: u8,
    /// What the moments of those cells must add up to.
    pub moment: Moment,
    /// The earliest anchor that the pinned shape has so far, counting the pin itself.
    pub earliest: u8,
}

/// A sum of rows and a sum of columns, modulo 4, each in half a byte.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Moment(u8);

impl Moment {
    pub fn new([rows, cols]: [usize; 2]) -> Self {
        Self((((rows % 4) << 4) | (cols % 4)) as u8)
    }

    /// Whether the two sums differ in parity, as they do for every other cell of a board.
    pub fn is_odd(self) -> bool {
        (self.0 ^ self.0 >> 4) & 1 == 1
    }
}

impl Sub for Moment {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        // Adding 4 to each half keeps one from borrowing from the other.
        Self((self.0 + 0x44 - other.0) & 0x33)
    }
}
