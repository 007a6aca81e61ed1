//! A second opinion of a position, from a network that says who will get each open cell.
//!
//! It takes about a hundred times as long as the judge, so it rates only the moves that are really
//! on offer, and none in playouts. One network serves both schools and many sizes of board.

mod painter;

use std::sync::LazyLock;

use filler_rules::Edges;
use filler_rules::wire::Dialect;
use grid_core::{Bitboard, Grid, Size};
use neural::{Network, Picture, Shape, States};

pub(super) use painter::Painter;

use super::field::Field;
use crate::position::Position;

pub(super) const SHAPE: Shape = Shape {
    inputs: painter::INPUTS,
    contexts: painter::CONTEXTS,
    passes: 8,
};
/// It has learnt on flat boards that are no taller than wide, and is trusted up to this size.
const LARGEST: Size = Size::new(32, 64);
/// On a smaller board it plays no better than the judge.
const LEAST_AREA: usize = 400;
/// How far a lead moves from the judge's toward the network's.
pub(super) const TRUST: f32 = 0.8;
/// The work of one look at an open cell.
const WORK_PER_CELL: u64 = 300;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let file = include_bytes!("../../../models/ownership.bin");
    Network::from_bytes(SHAPE, file).expect("ownership.bin has its shape")
});

/// Asks the network about the positions of one game.
pub(super) struct Forecaster<'a> {
    network: &'a Network,
    painter: Painter,
    picture: Picture,
    states: States,
}

impl<'a> Forecaster<'a> {
    /// `None` if the network does not know such a board.
    pub fn new(dialect: Dialect, position: Position) -> Option<Self> {
        let size = position.size();
        let is_wide = size.rows <= size.cols && size.area() >= LEAST_AREA && LARGEST.holds(size);
        (is_wide && position.edges == Edges::Strict).then(|| Self::with(&NETWORK, dialect, size))
    }

    pub fn with(network: &'a Network, dialect: Dialect, size: Size) -> Self {
        Self {
            network,
            painter: Painter::new(dialect, size),
            picture: Picture::default(),
            states: States::default(),
        }
    }

    /// The work of one look at `field`.
    pub fn work<B: Bitboard>(field: &Field<B>) -> u64 {
        WORK_PER_CELL * field.open.count() as u64
    }

    /// The expected lead, in cells, of the side that has just moved.
    pub fn lead(&mut self, field: &Field<Grid>) -> f32 {
        self.painter.paint(field, &mut self.picture);
        self.network.activate(&self.picture, &mut self.states);
        field.bank as f32 + self.states.values().iter().sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use grid_core::Point;

    use super::*;

    const SIZE: Size = Size::new(24, 40);

    fn lead(mine: &Grid, theirs: &Grid) -> f32 {
        let free = Grid::full(SIZE) - mine - theirs;
        let field = Field::new(free, mine.clone(), theirs.clone());
        Forecaster::with(&NETWORK, Dialect::Plateau, SIZE).lead(&field)
    }

    #[test]
    fn the_middle_of_the_board_is_worth_more_than_a_corner() {
        let [middle, corner] =
            [(12, 20), (0, 0)].map(|(row, col)| Grid::empty(SIZE).with([Point::new(row, col)]));
        let third = SIZE.area() as f32 / 3.0;
        assert!(lead(&middle, &corner) > third);
        assert!(lead(&corner, &middle) < -third);
    }
}
