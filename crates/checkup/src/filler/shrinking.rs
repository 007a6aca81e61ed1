//! Makes a failing input smaller.

use std::io;
use std::mem::discriminant;
use std::time::Duration;

use grid_core::{Bitboard, Point, Size};
use launch::Moment;

use super::case::Case;
use super::position::Position;

const SHRINKING_TIME: Duration = Duration::from_secs(3);
const LEAST_SIDE: usize = 4;

impl Case<'_> {
    /// Drops the earlier turns, then rows and columns, while the same thing goes wrong.
    pub fn shrink(&mut self) -> io::Result<()> {
        if !self.earlier.is_empty() && !self.adopt(self.position.clone())?
            || self.symptom.is_a_timeout()
        {
            return Ok(());
        }
        let deadline = Moment::now() + SHRINKING_TIME;
        let mut cut = self.position.size().rows / 2;
        while cut > 0 && Moment::now() < deadline {
            let mut has_shrunk = false;
            for smaller in crops(&self.position, cut) {
                has_shrunk = has_shrunk || Moment::now() < deadline && self.adopt(smaller)?;
            }
            cut /= if has_shrunk { 1 } else { 2 };
        }
        Ok(())
    }

    fn adopt(&mut self, position: Position) -> io::Result<bool> {
        let Some((symptom, input)) = self.alone(&position)? else {
            return Ok(false);
        };
        let other = Case {
            position,
            symptom,
            input,
            earlier: Vec::new(),
            ..*self
        };
        let is_the_same = discriminant(&other.symptom) == discriminant(&self.symptom)
            && other.near_miss().is_some() == self.near_miss().is_some()
            && (!self.earlier.is_empty() || other.evident_cause() == self.evident_cause());
        if is_the_same {
            *self = other;
        }
        Ok(is_the_same)
    }
}

/// The position less `cut` rows or columns on one side, if both players and a move are left.
fn crops(position: &Position, cut: usize) -> Vec<Position> {
    let (Size { rows, cols }, step) = (position.size(), cut as i32);
    let shorter = Size::new(rows.saturating_sub(cut), cols);
    let narrower = Size::new(rows, cols.saturating_sub(cut));
    let frames = [
        ((0, 0), shorter),
        ((0, 0), narrower),
        ((step, 0), shorter),
        ((0, step), narrower),
    ];
    let roomy = frames.into_iter().filter(|(_, size)| {
        size.rows.min(size.cols) >= LEAST_SIDE && size.holds(position.piece.size())
    });
    let cropped = roomy.map(|((row, col), size)| position.reframed(Point::new(row, col), size));
    let is_fair = |it: &Position| {
        let has_moves = |it: &Position| !it.legal_moves().is_empty();
        !it.mine.is_empty() && !it.theirs.is_empty() && has_moves(it) == has_moves(position)
    };
    cropped.filter(is_fair).collect()
}
