//! What a sweep knows about each cell before it starts.

use fearless_simd::prelude::*;

use super::node::{Moment, WINDOW_BITS};

/// A table with an entry for each cell of the line.
pub(super) type ByCell<T> = [T; 1 << u8::BITS];

/// The last cell of the line, which lies past every board.
pub(super) const END: u8 = u8::MAX;

/// What never changes about the window that starts at a cell.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub blocked: u64,
    /// The first cell from here on that is not blocked, or [`END`].
    pub next_free: u8,
    /// How many cells from here on are not blocked.
    pub free_ahead: u8,
    pub moment: Moment,
    /// The cells that are dark on a chessboard and not blocked.
    dark: u64,
    /// How many more dark cells than light ones are free from here on, with no piece placed.
    dark_excess: i16,
    /// How many rows and columns of free cells begin past the window.
    pub runs_beyond: u8,
}

impl Cell {
    /// Which windows from here, with `filled`, leave enough cells of each colour of a chessboard.
    ///
    /// Sound because the two colours are used up evenly, but that a hole takes one more of either,
    /// and a T two more.
    #[inline(always)]
    pub fn lanes_with_both_colours<S: Simd>(
        &self,
        filled: S::u64s,
        holes: S::u64s,
        tees: S::u64s,
    ) -> S::mask64s {
        let (all, dark) = (
            (filled & !self.blocked).count_ones(),
            (filled & self.dark).count_ones(),
        );
        let excess = (all - dark - dark).cast_signed() + i64::from(self.dark_excess);
        excess.unsigned_abs().simd_le(holes + tees + tees)
    }

    /// The same for one window.
    #[inline(always)]
    pub fn has_both_colours(&self, filled: u64, holes: i32, tees: i32) -> bool {
        let count = |cells: u64| (filled & cells).count_ones() as i32;
        let excess = i32::from(self.dark_excess) + count(!self.blocked) - 2 * count(self.dark);
        excess.abs() <= holes + 2 * tees
    }
}

/// `moments` has an entry for each free cell.
pub(super) fn describe_cells(moments: &ByCell<Option<Moment>>, stride: usize) -> ByCell<Cell> {
    let is_free = |cell: usize| moments.get(cell).is_some_and(Option::is_some);
    let mut cells = [Cell::default(); _];
    let mut next = Cell {
        blocked: u64::MAX,
        next_free: END,
        ..Cell::default()
    };
    for (index, cell) in cells.iter_mut().enumerate().rev() {
        let beyond = index + WINDOW_BITS;
        let starts_run = |step| u8::from(is_free(beyond) && !is_free(beyond - step));
        *cell = Cell {
            blocked: next.blocked << 1 | u64::from(!is_free(index)),
            next_free: if is_free(index) {
                index as u8
            } else {
                next.next_free
            },
            free_ahead: next.free_ahead + u8::from(is_free(index)),
            moment: moments[index].unwrap_or_default(),
            dark: next.dark << 1 | u64::from(moments[index].is_some_and(Moment::is_odd)),
            dark_excess: next.dark_excess
                + moments[index].map_or(0, |moment| if moment.is_odd() { 1 } else { -1 }),
            runs_beyond: next.runs_beyond + starts_run(1) + starts_run(stride),
        };
        next = *cell;
    }
    cells
}
