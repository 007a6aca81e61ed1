//! What beams and graphs keep of a board, in two words that vector instructions can work on.

use super::scan::Scan;
use crate::MAX_PIECES;

/// What a move does: [`HOLE`], or the rank in the scan of the shape that is placed.
pub type Label = usize;
/// Leaves the first free cell empty.
pub const HOLE: Label = LABELS - 1;
pub const LABELS: usize = 32;
pub type ByLabel<T> = [T; LABELS];

/// Where a board's first word has the holes, and its second the pieces left, the origin and its label.
pub const HOLES_SHIFT: u32 = u64::BITS - u8::BITS;
pub const LEFT: u64 = (1 << ORIGIN_SHIFT) - 1;
pub const ORIGIN_SHIFT: u32 = u32::BITS;
pub const LABEL_SHIFT: u32 = u64::BITS - LABELS.ilog2();
/// A bit beside the pieces left, which a board has once it beats the pin, or if there is none.
pub const PIN_BEATEN: u64 = 1 << MAX_PIECES;

/// A board whose first free cell is known from where it is kept.
#[derive(Clone, Copy, Default)]
pub struct Board {
    /// The cells that moves have filled, from the first free one on. Above them is a byte for the
    /// holes to spare.
    pub cells: u64,
    /// The pieces left, and above them the [`Origin`].
    pub pieces: u64,
}

impl Board {
    /// The board before any move.
    pub fn root(scan: &Scan) -> Self {
        Self {
            cells: u64::from(scan.root.holes) << HOLES_SHIFT,
            pieces: scan.pieces.bits() | scan.pin.map_or(PIN_BEATEN, |_| 0),
        }
    }

    #[inline(always)]
    pub fn left(self) -> u64 {
        self.pieces & LEFT
    }

    #[inline(always)]
    pub fn origin(self) -> Origin {
        Origin((self.pieces >> ORIGIN_SHIFT) as u32)
    }
}

/// The move that has made a board: its label, and a number for the board that it was made in.
#[derive(Clone, Copy, Default)]
pub struct Origin(u32);

impl Origin {
    /// How many boards can have a number.
    pub const SOURCES: usize = 1 << (u32::BITS - LABELS.ilog2());

    #[inline(always)]
    pub fn new(label: Label, source: usize) -> Self {
        Self((label * Self::SOURCES + source) as u32)
    }

    #[inline(always)]
    pub fn label(self) -> Label {
        self.0 as usize / Self::SOURCES
    }

    #[inline(always)]
    pub fn source(self) -> usize {
        self.0 as usize % Self::SOURCES
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0.into()
    }
}
