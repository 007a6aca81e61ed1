//! What a sweep knows about each cell before it starts.

use super::node::{Moment, WINDOW_BITS};

/// A table with an entry for each cell of the line.
pub(super) type ByCell<T> = [T; 1 << u8::BITS];

/// What never changes about the window that starts at a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub blocked: u64,
    /// The first cell from here on that is not blocked.
    pub next_free: u8,
    /// How many cells from here on are not blocked.
    pub free_ahead: u8,
    pub moment: Moment,
    /// The cells that are dark on a chessboard and not blocked, and how many more lie past the word.
    pub dark: u64,
    pub dark_beyond: u8,
    /// How many rows and columns of free cells begin past the window.
    pub runs_beyond: u8,
}

/// `moments` has an entry for each free cell.
pub(super) fn describe_cells(moments: &ByCell<Option<Moment>>, stride: usize) -> ByCell<Cell> {
    let is_free = |cell: usize| moments.get(cell).is_some_and(Option::is_some);
    let mut cells = [Cell::default(); _];
    let mut next = Cell {
        blocked: u64::MAX,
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
            dark_beyond: next.dark_beyond + (next.dark >> (u64::BITS - 1)) as u8,
            runs_beyond: next.runs_beyond + starts_run(1) + starts_run(stride),
        };
        next = *cell;
    }
    cells
}
