//! How large to draw a board.

use grid_core::{Point, Size};
use ratatui::layout::{Position, Rect};

use super::sprites::MAX_ZOOM;

/// How many characters a cell takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Two squares to a character, one above the other, each standing for this many cells a side.
    Compact(usize),
    /// A cell is this many lines high and twice as many columns wide, which is about square.
    Zoom(usize),
}

impl Scale {
    /// The largest scale that shows every cell of `size` in `width` by `height` characters.
    pub fn fitting(size: Size, width: u16, height: u16) -> Option<Self> {
        let zooms = (1..=MAX_ZOOM).rev().map(Self::Zoom);
        let room = Size::new(height.into(), width.into());
        (zooms.chain([Self::Compact(1)])).find(|scale| room.holds(scale.extent(size)))
    }

    /// As [`fitting`](Self::fitting), but cells share a square if they must.
    pub fn squeezing(size: Size, room: Rect) -> Self {
        Self::fitting(size, room.width, room.height).unwrap_or_else(|| {
            let across = size.cols.div_ceil(room.width.max(1).into());
            let down = size.rows.div_ceil(2 * usize::from(room.height.max(1)));
            Self::Compact(across.max(down).max(1))
        })
    }

    /// The characters that a board of `size` takes.
    pub fn extent(self, size: Size) -> Size {
        match self {
            Self::Compact(side) => {
                Size::new(size.rows.div_ceil(2 * side), size.cols.div_ceil(side))
            }
            Self::Zoom(zoom) => Size::new(size.rows * zoom, size.cols * zoom * 2),
        }
    }

    /// The cell under `spot` of a board drawn in `area`. Of several, it is the top left one.
    pub fn cell_at(self, area: Rect, spot: Position) -> Option<Point> {
        area.contains(spot).then(|| {
            let (x, y) = (usize::from(spot.x - area.x), usize::from(spot.y - area.y));
            let (row, col) = match self {
                Self::Compact(side) => (2 * y * side, x * side),
                Self::Zoom(zoom) => (y / zoom, x / (2 * zoom)),
            };
            Point::new(row as i32, col as i32)
        })
    }

    /// The characters that show `cell` of a board drawn in `area`.
    pub(super) fn place(self, area: Rect, cell: Point) -> Rect {
        let (row, col) = (cell.row as usize, cell.col as usize);
        let [x, y, width, height] = match self {
            Self::Compact(side) => [col / side, row / (2 * side), 1, 1],
            Self::Zoom(zoom) => [2 * col * zoom, row * zoom, 2 * zoom, zoom],
        }
        .map(|number| number as u16);
        Rect::new(area.x + x, area.y + y, width, height)
    }
}
