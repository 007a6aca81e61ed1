//! The vocabulary that all boards share.

use std::fmt::Debug;

use crate::operators::SetOperators;
use crate::{Direction, Piece, Point, Step};

/// A set of cells, with the set operators `&`, `|`, `^` and `-`.
///
/// Cells that move off the board are lost. A board may be larger than the map that it stands for,
/// so mask what a shift gives with a set of the map's cells.
///
/// The methods are always inlined, so that they take on the vector instructions of a caller that
/// was compiled for them.
pub trait Bitboard:
    Clone + Eq + Debug + SetOperators<Self> + for<'a> SetOperators<&'a Self>
{
    /// An empty board of the same size.
    fn cleared(&self) -> Self;

    /// Whether `point` is in the set. A point off the board is not.
    fn contains(&self, point: Point) -> bool;

    /// Adds `point`, which must be on the board.
    fn insert(&mut self, point: Point);

    /// Takes out `point`, which must be on the board.
    fn remove(&mut self, point: Point);

    /// The number of cells in the set.
    fn count(&self) -> usize;

    /// Whether the set has no cell.
    fn is_empty(&self) -> bool;

    /// The cells, in reading order.
    fn points(&self) -> impl Iterator<Item = Point>;

    /// Every cell moved by `offset`.
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid, Point};
    /// let board = Grid::from_picture("X.X
    ///                                 ...");
    /// assert_eq!(board.shifted(Point::new(1, 1)), Grid::from_picture("...
    ///                                                                 .X."));
    /// ```
    fn shifted(&self, offset: Point) -> Self;

    /// The same set with `points` added.
    #[inline(always)]
    fn with(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        for point in points {
            self.insert(point);
        }
        self
    }

    /// Whether the two sets share a cell.
    #[inline(always)]
    fn intersects(&self, other: &Self) -> bool {
        !(self.clone() & other).is_empty()
    }

    /// Adds the cells of `these` that are not in `those`, without making a third board.
    #[inline(always)]
    fn add_difference(&mut self, these: &Self, those: &Self) {
        *self |= these.clone() - those;
    }

    /// Every cell moved one step.
    #[inline(always)]
    fn stepped(&self, direction: Direction) -> Self {
        self.shifted(direction.offset())
    }

    /// The cells that share a side with a cell of the set.
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid};
    /// let board = Grid::from_picture("....
    ///                                 .X..
    ///                                 ....");
    /// assert_eq!(board.neighbours(), Grid::from_picture(".X..
    ///                                                    X.X.
    ///                                                    .X.."));
    /// ```
    #[inline(always)]
    fn neighbours(&self) -> Self {
        self.stepped(Direction::Right)
            | self.stepped(Direction::Left)
            | self.stepped(Direction::Down)
            | self.stepped(Direction::Up)
    }

    /// The set and its [neighbours](Self::neighbours).
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid};
    /// let board = Grid::from_picture("X..
    ///                                 ...");
    /// assert_eq!(board.grown(), Grid::from_picture("XX.
    ///                                               X.."));
    /// ```
    #[inline(always)]
    fn grown(&self) -> Self {
        self.neighbours() | self
    }

    /// The set and the cells that touch it by a side or by a corner.
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid};
    /// let board = Grid::from_picture("X..
    ///                                 ...");
    /// assert_eq!(board.grown_with_corners(), Grid::from_picture("XX.
    ///                                                            XX."));
    /// ```
    #[inline(always)]
    fn grown_with_corners(&self) -> Self {
        let wide = self.stepped(Direction::Right) | self.stepped(Direction::Left) | self;
        wide.stepped(Direction::Down) | wide.stepped(Direction::Up) | wide
    }

    /// The set and the cells of `passable` that it reaches in one `step`.
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid, Step};
    /// let start = Grid::from_picture(".X..
    ///                                 ....");
    /// let floor = Grid::from_picture("..XX
    ///                                 XXXX");
    /// assert_eq!(start.spread(Step::Sides, &floor), Grid::from_picture(".XX.
    ///                                                                   .X.."));
    /// ```
    #[inline(always)]
    fn spread(&self, step: Step, passable: &Self) -> Self {
        let reached = match step {
            Step::AlongRow => self.stepped(Direction::Right) | self.stepped(Direction::Left),
            Step::Sides => self.neighbours(),
            Step::SidesAndCorners => self.grown_with_corners(),
        };
        (reached & passable) | self
    }

    /// The set and all that it reaches by steps along rows and columns through `passable`.
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid};
    /// let start = Grid::from_picture("X...
    ///                                 ....");
    /// let floor = Grid::from_picture("XX.X
    ///                                 .X.X");
    /// assert_eq!(start.flood(&floor), Grid::from_picture("XX..
    ///                                                     .X.."));
    /// ```
    #[inline(always)]
    fn flood(&self, passable: &Self) -> Self {
        flood_by(self, Step::Sides, passable)
    }

    /// Like [`flood`](Self::flood), but by diagonal steps too.
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid};
    /// let start = Grid::from_picture("X...
    ///                                 ....");
    /// let floor = Grid::from_picture("X..X
    ///                                 .X.X");
    /// assert_eq!(start.flood_with_corners(&floor), Grid::from_picture("X...
    ///                                                                  .X.."));
    /// ```
    #[inline(always)]
    fn flood_with_corners(&self, passable: &Self) -> Self {
        flood_by(self, Step::SidesAndCorners, passable)
    }

    /// Every cell where the piece's anchor can lie with the whole piece inside the set.
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid, Piece};
    /// let free = Grid::from_picture("XX.X
    ///                                XXXX");
    /// let hook = Piece::from_picture(".X
    ///                                 XX");
    /// assert_eq!(free.fits(&hook), Grid::from_picture(".X.X
    ///                                                  ...."));
    /// ```
    #[inline(always)]
    fn fits(&self, piece: &Piece) -> Self {
        let mut anchors = self.clone();
        for offset in piece.offsets().skip(1) {
            anchors &= self.shifted(-offset);
        }
        anchors
    }

    /// Every cell where the piece's anchor can lie with exactly one of the piece's cells on `base`
    /// and the rest inside the set. The set and `base` must share no cell.
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid, Piece};
    /// let base = Grid::from_picture("..XX..");
    /// let free = Grid::from_picture("XX..XX");
    /// let domino = Piece::from_picture("XX");
    /// assert_eq!(free.fits_overlapping_once(&domino, &base), Grid::from_picture(".X.X.."));
    /// ```
    #[inline(always)]
    fn fits_overlapping_once(&self, piece: &Piece, base: &Self) -> Self {
        let (mut never, mut once) = (self.clone(), base.clone());
        for offset in piece.offsets().skip(1) {
            let inside = self.shifted(-offset);
            once = (once & &inside) | (base.shifted(-offset) & &never);
            never &= inside;
        }
        once
    }

    /// Every cell that the piece covers with its anchor on some cell of the set.
    ///
    /// ```
    /// # use grid_core::{Bitboard, Grid, Piece};
    /// let anchors = Grid::from_picture("X..X.");
    /// assert_eq!(anchors.stamped(&Piece::from_picture("XX")), Grid::from_picture("XX.XX"));
    /// ```
    #[inline(always)]
    fn stamped(&self, piece: &Piece) -> Self {
        let mut covered = self.clone();
        for offset in piece.offsets().skip(1) {
            covered |= self.shifted(offset);
        }
        covered
    }
}

/// Takes `step` through `passable` until it reaches nothing new.
#[inline(always)]
fn flood_by<B: Bitboard>(start: &B, step: Step, passable: &B) -> B {
    let mut reached = start.clone();
    loop {
        let farther = reached.spread(step, passable);
        if farther == reached {
            return reached;
        }
        reached = farther;
    }
}
