//! The rules that give up on a position without searching it. A wrong rule would silently change
//! answers, so each says why it is sound.

use grid_core::{Bitboard, PackedBatch, PackedGrid};

use super::position::Position;
use super::stock::{PieceSet, Stock};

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

/// Tightens many boards that have the same pieces `left`, and calls `passed` with the rank and the
/// tightened board of each that the rules let through.
#[inline(always)]
pub(super) fn tighten_all<const W: usize>(
    stock: &Stock<W>,
    left: PieceSet,
    boards: &[PackedGrid<W>],
    mut passed: impl FnMut(usize, PackedGrid<W>),
) {
    let batch_len = PackedBatch::<W>::LEN;
    for (batch, boards) in boards.chunks(batch_len).enumerate() {
        let usable = usable_cells(stock, left, &PackedBatch::new(boards));
        for place in 0..boards.len() {
            let position = Position {
                free: usable.get(place),
                left,
            };
            if has_room(stock, position) && pinned_piece_fits(stock, position) {
                passed(batch * batch_len + place, position.free);
            }
        }
    }
}

/// Whether the pieces' cells can add up to the free ones, in number and in moments.
///
/// Sound because pieces do not overlap: the free cells are the pieces' cells and the holes.
#[inline(always)]
fn has_room<const W: usize>(stock: &Stock<W>, position: Position<W>) -> bool {
    match position.holes() {
        Some(holes) => stock.moments.can_match(position, holes),
        None => false,
    }
}

/// Whether the pinned piece, if it is left, still fits at one of its anchors.
///
/// Sound because a packing places every piece.
#[inline(always)]
fn pinned_piece_fits<const W: usize>(stock: &Stock<W>, position: Position<W>) -> bool {
    match &stock.pinned {
        Some(kind) if kind.is_in(position.left) => !kind.fits(position.free).is_empty(),
        _ => true,
    }
}

/// For each board, the cells that some piece of `left` can cover.
///
/// Sound because a packing uses only placements that fit, so it leaves every other cell empty.
#[inline(always)]
fn usable_cells<const W: usize>(
    stock: &Stock<W>,
    left: PieceSet,
    boards: &PackedBatch<W>,
) -> PackedBatch<W> {
    let mut usable = PackedBatch::new(&[]);
    for kind in stock.kinds_in(left) {
        usable.update(
            boards,
            #[inline(always)]
            |usable, free| {
                let [a, b, c, d] = kind.stencil.layers(kind.fits(free));
                usable | a | b | c | d
            },
        );
    }
    usable
}

/// Counts the covers of each cell, or returns `None` if some piece fits nowhere.
///
/// Sound because a packing places every piece, and uses only placements that fit.
#[inline(always)]
fn coverage<const W: usize>(stock: &Stock<W>, position: Position<W>) -> Option<Coverage<W>> {
    let mut coverage = Coverage(Default::default());
    for kind in stock.kinds_in(position.left) {
        let anchors = kind.fits(position.free);
        if anchors.is_empty() {
            return None;
        }
        for layer in kind.stencil.layers(anchors) {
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

/// Whether `free` lies within one of `others`, which have the same pieces left.
///
/// Sound as long as those others are searched, because whatever packs into `free` packs into a
/// board that contains it.
#[inline(always)]
pub(super) fn is_dominated<const W: usize>(free: PackedGrid<W>, others: &[PackedGrid<W>]) -> bool {
    // A run without a branch compiles to vector instructions.
    for run in others.chunks(16) {
        if run
            .iter()
            .fold(false, |found, &other| found | free.is_subset(other))
        {
            return true;
        }
    }
    false
}
