//! The board as one player sees it.

use filler_rules::{Board, Edges, Seat};
use grid_core::{Bitboard, Grid, Point, Size, Step};

use crate::torus::{Roll, wrapped};

/// The free cells and both players' cells, and whether pieces may wrap.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub free: &'a Grid,
    pub mine: &'a Grid,
    pub theirs: &'a Grid,
    pub edges: Edges,
}

impl<'a> Position<'a> {
    pub fn new(board: &'a Board, seat: Seat, edges: Edges) -> Self {
        Self {
            free: board.free(),
            mine: board.cells(seat),
            theirs: board.cells(seat.other()),
            edges,
        }
    }

    /// The same position from the other side.
    pub fn flipped(self) -> Self {
        Self {
            mine: self.theirs,
            theirs: self.mine,
            ..self
        }
    }

    pub fn size(&self) -> Size {
        self.free.size()
    }

    /// The cell that a piece covers at `point`, which may lie past an edge.
    pub fn cell(&self, point: Point) -> Point {
        match self.edges {
            Edges::Strict => point,
            Edges::Wrap => wrapped(point, self.size()),
        }
    }

    /// [`Bitboard::spread`], across the edges if pieces wrap.
    pub fn spread(&self, cells: &Grid, step: Step, passable: &Grid) -> Grid {
        match self.edges {
            Edges::Strict => cells.spread(step, passable),
            Edges::Wrap => cells.spread_round(step, passable, self.size()),
        }
    }

    /// `cells` and all that touch them by a side or a corner.
    pub fn grown(&self, cells: &Grid) -> Grid {
        self.spread(cells, Step::SidesAndCorners, &Grid::full(self.size()))
    }

    /// The cells of `passable` that `start` reaches by any number of steps.
    pub fn flood(&self, start: &Grid, step: Step, passable: &Grid) -> Grid {
        let mut reached = start.clone();
        loop {
            let farther = self.spread(&reached, step, passable);
            if farther == reached {
                return reached & passable;
            }
            reached = farther;
        }
    }

    /// The free cells that I could ever take.
    pub fn reach(&self) -> Grid {
        self.flood(self.mine, Step::SidesAndCorners, self.free)
    }

    /// The free cells that I can count on: those that the enemy cannot reach, and those that I reach
    /// without slipping through a diagonal gap.
    pub fn room(&self) -> Grid {
        let alone = self.reach() - self.flipped().reach();
        self.flood(self.mine, Step::Sides, self.free) | alone
    }

    /// The free cells that I reach before the enemy, who moves first.
    pub fn ground(&self) -> Grid {
        let (mut mine, mut theirs) = (self.mine.clone(), self.theirs.clone());
        let mut left = self.free.clone();
        loop {
            let before = left.count();
            for step in [Step::Sides, Step::SidesAndCorners] {
                for side in [&mut theirs, &mut mine] {
                    *side = self.spread(side, step, &left);
                    left -= &*side;
                }
            }
            if left.count() == before {
                return mine & self.free;
            }
        }
    }
}
