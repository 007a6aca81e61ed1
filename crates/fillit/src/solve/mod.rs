//! Finds *which* packing is the answer, by asking the [`portfolio`] *whether* packings exist.

mod colouring;
mod depth_first;
mod memory;
mod moments;
mod piece_set;
mod pool;
mod portfolio;
mod position;
mod question;
mod rules;
mod stock;
mod stripes;
mod sweep;
#[cfg(test)]
mod tests;

use grid_core::{PackedGrid, Piece, Point, Size};

use crate::{CELLS, Square};
use piece_set::PieceSet;
pub(crate) use pool::Pool;
use portfolio::Portfolio;
use position::Position;
use question::{Question, earliest};
use stock::Stock;

/// Any three pieces fit 5 × 5, and this side has room for nine such blocks.
const MAX_SIDE: usize = 15;

pub(crate) fn smallest_square(pieces: &[Piece], pool: &Pool) -> Square {
    (1..=MAX_SIDE)
        .filter(|side| side * side >= CELLS * pieces.len())
        .find_map(|side| {
            let anchors = if side <= PackedGrid::<2>::SIDE {
                first_packing::<2>(pieces, side, pool)
            } else {
                first_packing::<4>(pieces, side, pool)
            };
            Some(Square::new(side, pieces, &anchors?))
        })
        .expect("the largest side holds any puzzle")
}

/// The anchors that plain backtracking would find first in a square of `side`, if there are any.
///
/// It keeps a *witness*, a packing of the pieces not yet fixed. A piece is fixed where the witness
/// has it, once no packing can have it earlier.
fn first_packing<const W: usize>(pieces: &[Piece], side: usize, pool: &Pool) -> Option<Vec<Point>> {
    let mut stock = Stock::<W>::new(pieces);
    let mut portfolio = Portfolio::new(pool);
    let mut position = Position {
        free: PackedGrid::rectangle(Size::new(side, side)),
        left: PieceSet::first(pieces.len()),
    };
    let question = Question {
        stock: &stock,
        position,
        pin: None,
    };
    let mut witness = portfolio.pack(question)?;
    let mut anchors = Vec::new();
    for piece in 0..pieces.len() {
        let shape = *stock.shape_of(piece);
        let mut placement = earliest(&witness, shape.number);
        let question = Question {
            stock: &stock,
            position,
            pin: Some(placement),
        };
        if let Some(better) = portfolio.pack(question) {
            witness = better;
            placement = earliest(&witness, shape.number);
        }
        witness.retain(|&other| other != placement);
        position = position.after(&shape, placement.anchor.into());
        stock.forbid_before(placement);
        anchors.push(PackedGrid::<W>::point_at(placement.anchor.into()));
    }
    Some(anchors)
}
