//! The ways in which a map can look the same to each player.

use grid_core::{Point, Size};

#[derive(Clone, Copy)]
pub enum Symmetry {
    /// For two seats.
    HalfTurn,
    /// For four: left to right, and top to bottom.
    TwoMirrors,
}

impl Symmetry {
    /// `cell` and the cells that must be like it. On a middle line some of them are the same.
    pub fn images(self, size: Size, cell: Point) -> impl ExactSizeIterator<Item = Point> + Clone {
        let far = opposite(size, cell);
        let all = [
            cell,
            far,
            Point::new(cell.row, far.col),
            Point::new(far.row, cell.col),
        ];
        all.into_iter().take(match self {
            Self::HalfTurn => 2,
            Self::TwoMirrors => 4,
        })
    }

    /// A value for each cell in reading order, drawn once for all of its images.
    pub fn scatter<T: Copy>(self, size: Size, mut draw: impl FnMut() -> T) -> Vec<T> {
        let mut values: Vec<T> = Vec::with_capacity(size.area());
        for cell in size.points() {
            let earlier = self
                .images(size, cell)
                .find_map(|image| values.get(size.index_of(image)?));
            values.push(earlier.copied().unwrap_or_else(&mut draw));
        }
        values
    }
}

/// Where half a turn of the board takes `cell`.
pub fn opposite(size: Size, cell: Point) -> Point {
    Point::new(size.rows as i32 - 1, size.cols as i32 - 1) - cell
}
