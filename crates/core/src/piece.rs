//! A shape to be placed on a board.

use std::fmt;

use crate::{Point, Size, picture};

/// One or more cells, drawn in a box that may be larger than they need.
///
/// Boards locate a piece by its *anchor*, the first cell in reading order. Unlike the box's corner,
/// the anchor of a placed piece is always on the board.
///
/// ```
/// use grid_core::{Piece, Point};
///
/// let piece = Piece::from_picture("...
///                                  ..X
///                                  .XX");
/// assert_eq!(piece.anchor(), Point::new(1, 2));
/// assert!(piece.offsets().eq([Point::new(0, 0), Point::new(1, -1), Point::new(1, 0)]));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Piece {
    size: Size,
    /// In reading order, and never empty.
    cells: Vec<Point>,
}

impl Piece {
    /// The piece with `cells` in a box of `size`; `None` if there is no cell or one lies outside.
    pub fn new(size: Size, cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut cells: Vec<Point> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        let is_valid = !cells.is_empty() && cells.iter().all(|&cell| size.contains(cell));
        is_valid.then_some(Self { size, cells })
    }

    /// Reads rows parted by white space, in which anything but `.` is a cell.
    ///
    /// # Panics
    /// If the picture has no cell.
    pub fn from_picture(picture: &str) -> Self {
        let (size, cells) = picture::read(picture);
        Self::new(size, cells).expect("a piece's picture has a cell")
    }

    /// The size of the box.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells, counted from the box's top-left corner, in reading order.
    #[inline]
    pub fn cells(&self) -> &[Point] {
        &self.cells
    }

    /// Whether the piece has a cell at `point` of its box.
    pub fn contains(&self, point: Point) -> bool {
        self.cells.binary_search(&point).is_ok()
    }

    /// The first cell, counted from the box's top-left corner.
    #[inline]
    pub fn anchor(&self) -> Point {
        self.cells[0]
    }

    /// The cells, counted from the anchor.
    #[inline]
    pub fn offsets(&self) -> impl ExactSizeIterator<Item = Point> + Clone {
        self.placed_at(Point::default())
    }

    /// The cells that the piece covers when its anchor lies on `anchor`.
    #[inline]
    pub fn placed_at(&self, anchor: Point) -> impl ExactSizeIterator<Item = Point> + Clone {
        let corner = anchor - self.anchor();
        self.cells.iter().map(move |&cell| corner + cell)
    }

    /// The same shape in the smallest box, so that equal shapes compare equal.
    ///
    /// ```
    /// use grid_core::Piece;
    ///
    /// let loose = Piece::from_picture("....
    ///                                  ..X.
    ///                                  .XX.");
    /// assert_eq!(loose.trimmed(), Piece::from_picture(".X
    ///                                                  XX"));
    /// ```
    pub fn trimmed(&self) -> Self {
        let (mut low, mut high) = (self.anchor(), self.anchor());
        for cell in &self.cells {
            low.col = low.col.min(cell.col);
            high = Point::new(cell.row, high.col.max(cell.col));
        }
        let span = high - low;
        Self {
            size: Size::new(span.row as usize + 1, span.col as usize + 1),
            cells: self.cells.iter().map(|&cell| cell - low).collect(),
        }
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        picture::draw(f, self.size, |point| self.contains(point))
    }
}
