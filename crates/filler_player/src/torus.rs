//! A board whose opposite edges meet, as they do when pieces wrap.

use grid_core::{Bitboard, Direction, Grid, Point, SetOperators, Size, Step};

/// A flat board whose cells can be moved round a map of a given size.
pub(crate) trait Roll: Bitboard {
    /// Every cell moved by `offset`, which is shorter than the map.
    fn rolled(&self, offset: Point, size: Size) -> Self;

    /// [`Bitboard::spread`], across the edges too.
    fn spread_round(&self, step: Step, passable: &Self, size: Size) -> Self;
}

/// A set of cells on which a point past an edge stands for one inside the opposite edge.
#[derive(Clone, Debug)]
pub(crate) struct Torus<B> {
    pub cells: B,
    pub size: Size,
}

/// The cell that `point` stands for. It lies less than the map's length outside.
#[inline(always)]
pub(crate) fn wrapped(point: Point, size: Size) -> Point {
    let wrap = |index: i32, length: i32| match index {
        ..0 => index + length,
        _ if index >= length => index - length,
        _ => index,
    };
    Point::new(
        wrap(point.row, size.rows as i32),
        wrap(point.col, size.cols as i32),
    )
}

impl<B: Roll> Torus<B> {
    #[inline(always)]
    fn of(&self, cells: B) -> Self {
        Self { cells, ..*self }
    }
}

/// Gives a torus one set operator of its flat board.
macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        operator!($op::$method, $assign::$assign_method, Self);
        operator!($op::$method, $assign::$assign_method, &Self);
    };
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, $other:ty) => {
        impl<B: Roll> std::ops::$assign<$other> for Torus<B> {
            #[inline(always)]
            fn $assign_method(&mut self, other: $other) {
                self.cells.$assign_method(&other.cells);
            }
        }

        impl<B: Roll> std::ops::$op<$other> for Torus<B> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: $other) -> Self {
                self.cells.$assign_method(&other.cells);
                self
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
operator!(BitOr::bitor, BitOrAssign::bitor_assign);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
operator!(Sub::sub, SubAssign::sub_assign);

impl<B: Roll> SetOperators<Self> for Torus<B> {}
impl<B: Roll> SetOperators<&Self> for Torus<B> {}

impl<B: Roll> PartialEq for Torus<B> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl<B: Roll> Eq for Torus<B> {}

impl<B: Roll> Bitboard for Torus<B> {
    #[inline(always)]
    fn cleared(&self) -> Self {
        self.of(self.cells.cleared())
    }

    #[inline(always)]
    fn contains(&self, point: Point) -> bool {
        self.cells.contains(wrapped(point, self.size))
    }

    #[inline(always)]
    fn insert(&mut self, point: Point) {
        self.cells.insert(wrapped(point, self.size));
    }

    #[inline(always)]
    fn remove(&mut self, point: Point) {
        self.cells.remove(wrapped(point, self.size));
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.cells.count()
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    #[inline(always)]
    fn points(&self) -> impl Iterator<Item = Point> {
        self.cells.points()
    }

    #[inline(always)]
    fn shifted(&self, offset: Point) -> Self {
        self.of(self.cells.rolled(offset, self.size))
    }

    #[inline(always)]
    fn add_difference(&mut self, these: &Self, those: &Self) {
        self.cells.add_difference(&these.cells, &those.cells);
    }

    #[inline(always)]
    fn spread(&self, step: Step, passable: &Self) -> Self {
        self.of(self.cells.spread_round(step, &passable.cells, self.size))
    }
}

impl Roll for Grid {
    fn rolled(&self, offset: Point, size: Size) -> Self {
        let Point { row, col } = wrapped(offset, size);
        let lowered =
            self.shifted(Point::new(row, 0)) | self.shifted(Point::new(row - size.rows as i32, 0));
        lowered.shifted(Point::new(0, col)) | lowered.shifted(Point::new(0, col - size.cols as i32))
    }

    /// Mending the edges of a flat spread is many times quicker than rolling the whole board.
    fn spread_round(&self, step: Step, passable: &Self, size: Size) -> Self {
        let mut spread = self.spread(step, passable);
        let (last_row, last_col) = (size.rows as i32 - 1, size.cols as i32 - 1);
        let mut cross = |cell: Point, outward: Point| {
            if passable.contains(cell) && !spread.contains(cell) {
                let along = Point::new(outward.col, outward.row);
                let is_held = |offset| self.contains(wrapped(cell + outward + offset, size));
                let by_corner =
                    || step == Step::SidesAndCorners && (is_held(along) || is_held(-along));
                if is_held(Point::default()) || by_corner() {
                    spread.insert(cell);
                }
            }
        };
        for row in 0..=last_row {
            cross(Point::new(row, 0), Direction::Left.offset());
            cross(Point::new(row, last_col), Direction::Right.offset());
        }
        for col in (0..=last_col).filter(|_| step != Step::AlongRow) {
            cross(Point::new(0, col), Direction::Up.offset());
            cross(Point::new(last_row, col), Direction::Down.offset());
        }
        spread
    }
}
