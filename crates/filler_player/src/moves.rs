//! Finds the legal moves, in bounded time for any piece.

use filler_rules::Edges;
use grid_core::{Bitboard, Grid, Piece, Point, Size};

use crate::position::Position;
use crate::torus::Torus;

/// No dealer makes a piece with more stars than this. One that has more goes wherever it first fits.
const MOST_STARS: usize = 128;
/// Bounds the stars of all the moves offered, since each level looks at every one of them.
const MOST_STARS_OFFERED: usize = 1 << 21;

/// The anchors of my legal moves in reading order, or of an even sample where there are too many.
pub(crate) fn legal(position: Position, piece: &Piece) -> Vec<Point> {
    if is_giant(piece) {
        return first_fit(position, piece).into_iter().collect();
    }
    let Position { free, mine, .. } = position;
    let size = position.size();
    // A longer piece could come round and cover itself.
    let anchors = if position.edges == Edges::Wrap && size.holds(piece.size()) {
        let [free, mine] = [free.clone(), mine.clone()].map(|cells| Torus { cells, size });
        free.fits_overlapping_once(piece, &mine).cells
    } else {
        free.fits_overlapping_once(piece, mine)
    };
    let gap = (anchors.count() * piece.cells().len()).div_ceil(MOST_STARS_OFFERED);
    anchors.points().step_by(gap.max(1)).collect()
}

/// Whether the piece has too many stars to think about.
pub(crate) fn is_giant(piece: &Piece) -> bool {
    piece.cells().len() > MOST_STARS
}

/// The reply for the move at `anchor`. Referees wrap only what lies above or left of the board.
pub(crate) fn corner(piece: &Piece, anchor: Point, size: Size) -> Point {
    let mut corner = anchor - piece.anchor();
    if (piece.placed_at(anchor)).any(|star| star.row >= size.rows as i32) {
        corner.row -= size.rows as i32;
    }
    if (piece.placed_at(anchor)).any(|star| star.col >= size.cols as i32) {
        corner.col -= size.cols as i32;
    }
    corner
}

/// The anchor of the first move that is legal without wrapping. Shifting the whole board once for
/// each star would take minutes, so this tries 64 places at a time, and drops them once all fail.
fn first_fit(position: Position, piece: &Piece) -> Option<Point> {
    let (shape, size) = (piece.trimmed(), position.size());
    let last_row = size.rows.checked_sub(shape.size().rows)?;
    let last_col = size.cols.checked_sub(shape.size().cols)?;
    let lines: Vec<&[Point]> = shape.cells().chunk_by(|a, b| a.row == b.row).collect();
    let count = |cells: &Grid, row| -> usize {
        let words = cells.row(row).iter();
        words.map(|word| word.count_ones() as usize).sum()
    };
    let is_clear: Vec<bool> = (0..size.rows)
        .map(|row| count(position.free, row) == size.cols)
        .collect();
    let starts =
        (0..=last_row).flat_map(|top| (0..=last_col).step_by(64).map(move |left| (top, left)));
    for (top, left) in starts {
        // The places at which the stars so far cover none of my cells, and just one.
        let (mut never, mut once) = (u64::MAX >> 63_usize.saturating_sub(last_col - left), 0);
        for line in &lines {
            let row = top + line[0].row as usize;
            if never | once == 0 || is_clear[row] {
                continue;
            }
            let (free, mine) = (position.free.row(row), position.mine.row(row));
            for star in *line {
                let col = left + star.col as usize;
                let is_free = cells_from(free, col);
                once = (once & is_free) | (never & cells_from(mine, col));
                never &= is_free;
            }
        }
        if once != 0 {
            let col = left as i32 + once.trailing_zeros() as i32;
            return Some(Point::new(top as i32, col) + shape.anchor());
        }
    }
    None
}

/// The 64 cells of a row that start at `col`.
fn cells_from(row: &[u64], col: usize) -> u64 {
    let word = |index: usize| u128::from(row.get(index).copied().unwrap_or(0));
    ((word(col / 64 + 1) << 64 | word(col / 64)) >> (col % 64)) as u64
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_first_fit_is_the_first_of_all_the_moves() {
        let (mut rng, mut fitted) = (ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..500 {
            let size = Size::new(rng.random_range(1..9), rng.random_range(1..200));
            let density = rng.random_range(0.0..0.2_f64).powi(2);
            let mut strew = || Grid::from_fn(size, |_| rng.random_bool(density));
            let mine = strew();
            let theirs = strew() - &mine;
            let position = Position {
                free: &!&(&mine | &theirs),
                mine: &mine,
                theirs: &theirs,
                edges: Edges::Strict,
            };
            let frame = Size::new(rng.random_range(1..5), rng.random_range(1..90));
            let Some(piece) = Piece::new(frame, frame.points().filter(|_| rng.random())) else {
                continue;
            };
            let all = position.free.fits_overlapping_once(&piece, &mine);
            assert_eq!(first_fit(position, &piece), all.points().next());
            fitted += usize::from(!all.is_empty());
        }
        assert!(fitted > 100, "{fitted}");
    }
}
