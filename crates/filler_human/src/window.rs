//! The part of the board that is on the screen. A board too large to show cell by cell scrolls.

use grid_core::{Point, Size};
use ratatui::prelude::*;
use spectator::Picture;
use spectator::terminal::{Board, Scale};

/// The cells kept in view around the piece.
const MARGIN: i32 = 4;

#[derive(Default)]
pub struct Window {
    /// The top-left cell on the screen.
    origin: Point,
    drawn: Option<(Scale, Rect)>,
}

impl Window {
    /// Draws as much of `picture` as fits in `room`, scrolling no more than it takes to show `cells`.
    pub fn draw(
        &mut self,
        picture: &Picture,
        cells: impl Iterator<Item = Point>,
        room: Rect,
        buffer: &mut Buffer,
    ) {
        let whole = picture.size();
        let fitting = Scale::fitting(whole, room.width, room.height);
        let size = match fitting {
            Some(_) => whole,
            None => Size::new(
                whole.rows.min(2 * usize::from(room.height)),
                whole.cols.min(room.width.into()),
            ),
        };
        if size.area() == 0 {
            return;
        }
        for cell in cells {
            self.origin.row = follow(self.origin.row, cell.row, size.rows, whole.rows);
            self.origin.col = follow(self.origin.col, cell.col, size.cols, whole.cols);
        }
        let scale = fitting.unwrap_or(Scale::Compact(1));
        let area = Board::new(&self.crop(picture, size)).draw(scale, room, buffer);
        self.drawn = Some((scale, area));
    }

    /// The cell under `spot` in the last drawing.
    pub fn cell_at(&self, spot: Position) -> Option<Point> {
        let (scale, area) = self.drawn?;
        Some(scale.cell_at(area, spot)? + self.origin)
    }

    fn crop(&self, picture: &Picture, size: Size) -> Picture {
        let mut setting = picture.setting.clone();
        (setting.rows, setting.cols) = (size.rows, size.cols);
        let mut part = Picture::blank(setting);
        let indices = size
            .points()
            .filter_map(|at| picture.size().index_of(at + self.origin));
        part.cells = indices.map(|index| picture.cells[index]).collect();
        part.cards.clone_from(&picture.cards);
        part
    }
}

/// Where `shown` of `total` cells should start, to include `wanted`.
fn follow(start: i32, wanted: i32, shown: usize, total: usize) -> i32 {
    let (shown, total) = (shown as i32, total as i32);
    let margin = MARGIN.min((shown - 1) / 2);
    let start = start.clamp(wanted + margin + 1 - shown, wanted - margin);
    start.clamp(0, total - shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_moves_only_near_its_edges_and_stays_on_the_board() {
        let starts = [-3, 32, 40, 47, 120].map(|wanted| follow(30, wanted, 20, 100));
        assert_eq!(starts, [0, 28, 30, 32, 80]);
        assert_eq!(follow(30, 7, 1, 100), 7);
    }
}
