//! Points, sizes and directions.

use std::ops::{Add, Mul, Neg, Sub};

/// A cell, or the offset between two. Rows count down and columns right, from 0.
///
/// Points sort in reading order. They are signed, since a piece's box may hang over an edge.
///
/// ```
/// use grid_core::{Direction, Point};
///
/// // . a .
/// // . . b
/// let (a, b) = (Point::new(0, 1), Point::new(1, 2));
/// assert_eq!(a + Direction::Down + Direction::Right, b);
/// assert_eq!(a.steps_to(b), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row, or y.
    pub row: i32,
    /// The column, or x.
    pub col: i32,
}

impl Point {
    /// The point at `row` and `col`.
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The number of steps along rows and columns that lead to `other` on an open board.
    pub const fn steps_to(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, offset: Self) -> Self {
        Self::new(self.row + offset.row, self.col + offset.col)
    }
}

impl Add<Direction> for Point {
    type Output = Self;

    #[inline]
    fn add(self, direction: Direction) -> Self {
        self + direction.offset()
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.row - other.row, self.col - other.col)
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.row * times, self.col * times)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.row, -self.col)
    }
}

/// A step to a cell that shares a side.
///
/// ```
/// use grid_core::{Direction, Point};
///
/// // . U .
/// // L . R
/// // . D .
/// assert_eq!(Point::new(1, 1) + Direction::Up, Point::new(0, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the next column.
    Right,
    /// To the previous column.
    Left,
    /// To the next row.
    Down,
    /// To the previous row.
    Up,
}

impl Direction {
    /// Right, left, down and up, in that order.
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Down, Self::Up];

    /// What one step adds to a point.
    #[inline]
    pub const fn offset(self) -> Point {
        match self {
            Self::Right => Point::new(0, 1),
            Self::Left => Point::new(0, -1),
            Self::Down => Point::new(1, 0),
            Self::Up => Point::new(-1, 0),
        }
    }
}

/// The cells that count as one step away when a set [spreads](crate::Bitboard::spread).
///
/// ```text
/// AlongRow    Sides    SidesAndCorners
///   ...        .X.          XXX
///   XoX        XoX          XoX
///   ...        .X.          XXX
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Left and right.
    AlongRow,
    /// The four that share a side.
    Sides,
    /// All eight around.
    SidesAndCorners,
}

/// The extent of a board, or of a piece's box.
///
/// ```
/// use grid_core::{Point, Size};
///
/// // 0 1 2
/// // 3 4 5
/// let size = Size::new(2, 3);
/// assert_eq!(size.index_of(Point::new(1, 1)), Some(4));
/// assert_eq!(size.index_of(Point::new(0, 3)), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// The size with `rows` rows and `cols` columns.
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.rows * self.cols
    }

    /// Whether `point` is one of the cells.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        // A negative coordinate becomes a huge one.
        (point.row as usize) < self.rows && (point.col as usize) < self.cols
    }

    /// Whether something of size `inner` has room within this size.
    pub const fn holds(self, inner: Self) -> bool {
        inner.rows <= self.rows && inner.cols <= self.cols
    }

    /// The rank of `point` in reading order, if it is one of the cells.
    #[inline]
    pub fn index_of(self, point: Point) -> Option<usize> {
        self.contains(point)
            .then(|| point.row as usize * self.cols + point.col as usize)
    }

    /// Every cell, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.rows as i32)
            .flat_map(move |row| (0..self.cols as i32).map(move |col| Point::new(row, col)))
    }
}
