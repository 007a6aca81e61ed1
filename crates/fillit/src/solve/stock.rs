//! The pieces to pack, grouped into kinds whose members can swap places.

use std::ops::{BitAnd, Sub};

use grid_core::{PackedGrid, Piece, Stencil};

use super::moments::Moments;
use super::position::Placement;
use crate::CELLS;

/// A set of pieces, by their rank in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PieceSet(u32);

impl PieceSet {
    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub fn matching(pieces: &[Piece], test: impl Fn(&Piece) -> bool) -> Self {
        let bits = pieces.iter().rev().map(|piece| u32::from(test(piece)));
        Self(bits.fold(0, |set, bit| set << 1 | bit))
    }

    fn only(piece: usize) -> Self {
        Self(1 << piece)
    }

    fn contains(self, piece: usize) -> bool {
        !(self & Self::only(piece)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Just the first piece of the set.
    fn earliest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }
}

impl BitAnd for PieceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for PieceSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Pieces of one shape that are allowed the same anchors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kind<const W: usize> {
    /// The rank of the first piece in the file that has this shape.
    pub shape: u8,
    pub stencil: Stencil<W, CELLS>,
    pieces: PieceSet,
    allowed: PackedGrid<W>,
    pub is_pinned: bool,
}

impl<const W: usize> Kind<W> {
    /// The allowed anchors at which the shape lies within `free`.
    #[inline(always)]
    pub fn fits(&self, free: PackedGrid<W>) -> PackedGrid<W> {
        self.stencil.fits(free) & self.allowed
    }

    #[inline(always)]
    pub fn is_in(&self, left: PieceSet) -> bool {
        !(self.pieces & left).is_empty()
    }

    #[inline(always)]
    pub fn count_in(&self, left: PieceSet) -> usize {
        (self.pieces & left).count()
    }

    /// The allowed anchors at which the shape lies within `free` and covers `cell`.
    #[inline(always)]
    pub fn fits_over(&self, free: PackedGrid<W>, cell: usize) -> PackedGrid<W> {
        self.fits(free) & self.stencil.covering(PackedGrid::only(cell))
    }

    /// The pieces of `left` once one of this kind is placed. Twins are used up in file order, so
    /// that the same shapes left always make the same set.
    #[inline(always)]
    pub fn taken_from(&self, left: PieceSet) -> PieceSet {
        left - (left & self.pieces).earliest()
    }

    pub fn at(&self, anchor: usize) -> Placement {
        Placement {
            shape: self.shape,
            anchor: anchor as u8,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stock<const W: usize> {
    pub kinds: Vec<Kind<W>>,
    pub moments: Moments<W>,
    /// A piece that is held to a few anchors for the sake of one question.
    pub pinned: Option<Kind<W>>,
}

impl<const W: usize> Stock<W> {
    pub fn new(pieces: &[Piece]) -> Self {
        let kinds = pieces
            .iter()
            .enumerate()
            .filter(|&(rank, piece)| !pieces[..rank].contains(piece))
            .map(|(rank, piece)| Kind {
                shape: rank as u8,
                stencil: Stencil::new(piece).expect("a tetrimino spans less than a word"),
                pieces: PieceSet::matching(pieces, |other| other == piece),
                allowed: PackedGrid::FULL,
                is_pinned: false,
            });
        Self {
            kinds: kinds.collect(),
            moments: Moments::new(pieces),
            pinned: None,
        }
    }

    /// The kinds that have a piece in `left`.
    #[inline(always)]
    pub fn kinds_in(&self, left: PieceSet) -> impl Iterator<Item = &Kind<W>> {
        self.kinds.iter().filter(move |kind| kind.is_in(left))
    }

    pub fn kind_of(&self, piece: usize) -> &Kind<W> {
        &self.kinds[self.index_of(piece)]
    }

    /// The same stock with `piece` as a kind of its own, allowed only on `anchors`.
    pub fn pinning(&self, piece: usize, anchors: PackedGrid<W>) -> Self {
        let mut stock = self.clone();
        let twins = &mut stock.kinds[self.index_of(piece)];
        let pinned = Kind {
            pieces: PieceSet::only(piece),
            allowed: anchors,
            is_pinned: true,
            ..*twins
        };
        twins.pieces = twins.pieces - pinned.pieces;
        stock.kinds.push(pinned);
        stock.pinned = Some(pinned);
        stock
    }

    /// Records that `anchor` is the earliest that `piece` can have. None of its twins can lie
    /// earlier either, or the two could swap.
    pub fn keep_twins_after(&mut self, piece: usize, anchor: usize) {
        let index = self.index_of(piece);
        self.kinds[index].allowed -= PackedGrid::before(anchor);
    }

    fn index_of(&self, piece: usize) -> usize {
        let found = self
            .kinds
            .iter()
            .position(|kind| kind.pieces.contains(piece));
        found.expect("every piece has a kind")
    }
}
