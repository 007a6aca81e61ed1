//! The rules that give up on a position without searching it. A wrong rule would silently change
//! answers, so each says why it is sound.

use grid_core::{Bitboard, PackedGrid};

use super::position::Position;
use super::stock::Stock;

/// Applies every rule. It returns `None` if the position cannot be packed, and otherwise the
/// position without the cells that no packing uses.
#[inline(always)]
pub(super) fn tighten<const W: usize>(
    stock: &Stock<W>,
    position: Position<W>,
) -> Option<(Position<W>, Coverage<W>)> {
    let coverage = coverage(stock, position)?;
    let position = Position {
        free: coverage.0[0],
        ..position
    };
    has_room(stock, position).then_some((position, coverage))
}

/// Whether the pieces' cells can add up to the free ones, in number and in moments.
///
/// Sound because pieces do not overlap: the free cells are the pieces' cells and the holes.
#[inline(always)]
fn has_room<const W: usize>(stock: &Stock<W>, position: Position<W>) -> bool {
    match position.holes() {
        Some(holes) => stock.moments.can_match(position.free, position.left, holes),
        None => false,
    }
}

/// Counts the covers of each cell, or returns `None` if some piece fits nowhere.
///
/// Sound because a packing places every piece, and uses only placements that fit.
#[inline(always)]
fn coverage<const W: usize>(stock: &Stock<W>, position: Position<W>) -> Option<Coverage<W>> {
    let mut coverage = Coverage(Default::default());
    for shape in stock.shapes_in(position.left) {
        let anchors = shape.fits(position.free);
        if anchors.is_empty() {
            return None;
        }
        for layer in shape.stencil.layers(anchors) {
            coverage.add(layer);
        }
    }
    Some(coverage)
}

/// Element `n` has the cells that can be covered in more than `n` ways.
pub(super) struct Coverage<const W: usize>([PackedGrid<W>; 4]);

impl<const W: usize> Coverage<W> {
    #[inline(always)]
    fn add(&mut self, cells: PackedGrid<W>) {
        for ways in (1..self.0.len()).rev() {
            self.0[ways] |= self.0[ways - 1] & cells;
        }
        self.0[0] |= cells;
    }

    /// The cells with the fewest covers, taking all counts from four up as equal.
    #[inline(always)]
    pub fn scarcest(&self) -> PackedGrid<W> {
        let mut at_most = self.0[1..].iter().map(|&more| self.0[0] - more);
        at_most.find(|cells| !cells.is_empty()).unwrap_or(self.0[0])
    }
}
