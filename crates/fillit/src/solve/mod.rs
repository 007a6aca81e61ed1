//! Finds *which* packing is the answer, by asking [`race`] *whether* packings exist.

mod dive;
mod hash;
mod memory;
mod moments;
mod position;
mod race;
mod rules;
mod stock;
mod sweep;
#[cfg(test)]
mod tests;

use grid_core::{Bitboard, PackedGrid, Piece, Point, Size};

use crate::{CELLS, Square};
use dive::DeadEnds;
use position::{Placement, Position};
use stock::{PieceSet, Stock};

/// What a search with limited means has learnt.
#[derive(Debug, PartialEq, Eq)]
enum Verdict {
    Packed(Packing),
    Impossible,
    Undecided,
}

#[derive(Debug, PartialEq, Eq)]
struct Packing {
    placements: Vec<Placement>,
    /// Whether it is certain that no packing has the pinned piece earlier.
    is_earliest: bool,
}

impl Verdict {
    fn or_else(self, search: impl FnOnce() -> Self) -> Self {
        match self {
            Self::Undecided => search(),
            decided => decided,
        }
    }
}

pub(crate) fn smallest_square(pieces: &[Piece]) -> Square {
    (1..=PackedGrid::<4>::SIDE)
        .filter(|side| side * side >= CELLS * pieces.len())
        .find_map(|side| {
            let anchors = if side <= PackedGrid::<2>::SIDE {
                first_packing::<2>(pieces, side)
            } else {
                first_packing::<4>(pieces, side)
            };
            Some(Square::new(side, pieces, &anchors?))
        })
        // Sort the pieces into wide, tall, lying bars and standing bars. Any two of a sort share
        // a 4 × 4 block, so 26 pieces need at most 15 of the 16 blocks.
        .expect("a side of 16 holds any puzzle")
}

/// The anchors that plain backtracking would find first in a square of `side`, if there are any.
///
/// It keeps a *witness*, a packing of the pieces not yet fixed. A piece is fixed where the witness
/// has it, once no packing can have it earlier.
fn first_packing<const W: usize>(pieces: &[Piece], side: usize) -> Option<Vec<Point>> {
    let mut stock = Stock::<W>::new(pieces);
    let mut dead_ends = DeadEnds::default();
    let mut position = Position {
        free: PackedGrid::rectangle(Size::new(side, side)),
        left: PieceSet::first(pieces.len()),
    };
    let mut witness = race::pack(&stock, position, &mut dead_ends)?.placements;
    let mut anchors = Vec::new();
    for piece in 0..pieces.len() {
        let kind = *stock.kind_of(piece);
        let mut is_earliest = false;
        let placement = loop {
            let best = *witness
                .iter()
                .filter(|placement| placement.shape == kind.shape)
                .min_by_key(|placement| placement.anchor)
                .expect("the witness places every piece that is left");
            let earlier = kind.fits(position.free) & PackedGrid::before(best.anchor.into());
            if is_earliest || earlier.is_empty() {
                break best;
            }
            match race::pack(&stock.pinning(piece, earlier), position, &mut dead_ends) {
                Some(better) => (witness, is_earliest) = (better.placements, better.is_earliest),
                None => break best,
            }
        };
        let anchor = placement.anchor.into();
        witness.retain(|&other| other != placement);
        position = position.after(&kind, anchor);
        stock.keep_twins_after(piece, anchor);
        anchors.push(PackedGrid::<W>::point_at(anchor));
    }
    Some(anchors)
}
