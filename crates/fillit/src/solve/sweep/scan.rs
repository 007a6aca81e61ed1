//! A question as a sweep sees it: the board is one line of cells, read through a sliding window.
//!
//! The rows lie end to end, with a blocked cell after each so that no piece wraps around. Pieces go
//! on the first free cell, so all cells before it are settled, and those more than three rows after
//! it are untouched. A window of one machine word that starts there describes the whole board.

use std::array;

use fearless_simd::Level;
use fearless_simd::prelude::*;
use grid_core::{Bitboard, PackedGrid};

use super::board::Label;
use super::cells::{ByCell, Cell, END, describe_cells};
use super::node::{Moment, Node};
use super::symmetry::Symmetry;
use crate::CELLS;
use crate::solve::piece_set::PieceSet;
use crate::solve::question::Question;
use crate::solve::stock::{Placement, Shape};

/// In place of an anchor: the shape may not lie there.
pub(super) const FORBIDDEN: u8 = u8::MAX;

/// What a window is multiplied by for its [`hash`].
pub(super) const HASH_FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

/// How many windows a vector has, at most.
pub(super) const MAX_LANES: usize = 8;

/// A shape, turned as the board is. Its vectors lie in whole lines of the cache.
#[repr(C, align(64))]
pub(super) struct ScanShape {
    /// How far along the line its other cells are from its first. Each is there once for each lane,
    /// as a vector shifts faster by a vector than by a number.
    steps: [[u64; MAX_LANES]; CELLS - 1],
    pub number: u8,
    pub pieces: PieceSet,
    /// Its cells, in a window that starts at its first.
    pub mask: u64,
    /// Its anchor on the real board when its first cell lies here, or [`FORBIDDEN`].
    pub anchors: ByCell<u8>,
    /// For the window at each cell, the cells on which its first may lie.
    pub starts: ByCell<u64>,
    /// All ones unless this is the pinned shape, so that its anchors never count as the earliest.
    pub unless_pinned: u8,
}

/// A question, turned by one symmetry.
pub struct Scan {
    pub(super) shapes: Vec<ScanShape>,
    pub(super) cells: ByCell<Cell>,
    /// How far along the line the cell below is.
    pub(super) stride: u32,
    /// The pieces to place, and the node in which none is placed yet.
    pub(super) pieces: PieceSet,
    pub(super) root: Node,
    pub(super) pin: Option<Placement>,
    /// The pieces that can beat the pin, and the first cell at which it is too late for that.
    pub(super) pinned: (PieceSet, u8),
    /// The pieces that are shaped like a T.
    pub(super) tees: PieceSet,
    /// The vector instructions that searches use.
    pub(super) level: Level,
}

impl Scan {
    /// The question must have a piece left, and enough free cells for its pieces.
    pub fn new<const W: usize>(question: Question<W>, symmetry: Symmetry) -> Self {
        let Question {
            stock,
            position,
            pin,
        } = question;
        let last = position
            .free
            .points()
            .map(|cell| cell.row.max(cell.col))
            .max()
            .unwrap_or(0);
        let stride = last + 2;
        let mut places = [0; _];
        let mut moments = [None; _];
        for index in position.free.indices() {
            let cell = PackedGrid::<W>::point_at(index);
            let turned = symmetry.apply(cell, last);
            places[index] = (turned.row * stride + turned.col) as u8;
            moments[usize::from(places[index])] =
                Some(Moment::new([cell.row as usize, cell.col as usize]));
        }
        let cells = describe_cells(&moments, stride as usize);
        let shapes: Vec<_> = stock
            .shapes_in(position.left)
            .map(|shape| ScanShape::new(shape, question, &places))
            .collect();
        let first = cells[0].next_free;
        let mut scan = Self {
            root: Node {
                filled: cells[usize::from(first)].blocked,
                link: 0,
                cell: first,
                holes: position.holes().expect("the pieces have room") as u8,
                moment: Moment::new(stock.moments.of_holes(position.free, position.left)),
                earliest: pin.map_or(0, |pin| pin.anchor),
            },
            shapes,
            cells,
            stride: stride as u32,
            pieces: position.left,
            tees: stock.tees,
            level: Level::new(),
            pin: None,
            pinned: (PieceSet::MAX, u8::MAX),
        };
        if let Some(pin) = pin {
            scan.set_pin(pin);
        }
        scan
    }

    pub(super) fn set_pin(&mut self, pin: Placement) {
        let shape = self.shapes.iter_mut().find(|it| it.number == pin.shape);
        let shape = shape.expect("the pinned shape has a piece left");
        let last_chance = shape
            .anchors
            .iter()
            .rposition(|&anchor| anchor < pin.anchor);
        self.pinned = (shape.pieces, last_chance.map_or(0, |cell| cell as u8 + 1));
        self.pin = Some(pin);
        // It has no twin to beat the pin for it.
        if (shape.pieces & self.pieces).count() == 1 {
            shape.starts = starts_before(&shape.anchors, pin.anchor);
        }
    }

    /// The labels of the shapes that may lie at `cell`.
    #[inline(always)]
    pub(super) fn labels_at(&self, cell: usize) -> Vec<Label> {
        let may_start = |&label: &Label| self.shapes[label].starts[cell] & 1 == 1;
        (0..self.shapes.len()).filter(may_start).collect()
    }

    /// The label of the pinned shape, if it beats the pin at `cell`.
    pub(super) fn label_that_beats_pin(&self, cell: usize) -> Option<Label> {
        let pin = self.pin?;
        self.shapes
            .iter()
            .position(|shape| shape.number == pin.shape && shape.anchors[cell] < pin.anchor)
    }

    /// The first cell that is not blocked, from `steps` after `cell` on.
    #[inline(always)]
    pub(super) fn free_after(&self, cell: usize, steps: usize) -> usize {
        self.cells[(cell + steps).min(END.into())].next_free.into()
    }

    /// The shapes that have a piece in `left`.
    #[inline(always)]
    pub(super) fn shapes_in(&self, left: PieceSet) -> impl Iterator<Item = &ScanShape> {
        self.shapes
            .iter()
            .filter(move |shape| shape.pieces.intersects(left))
    }
}

/// For the window at each cell, the cells whose anchors are earlier than `limit`.
fn starts_before(anchors: &ByCell<u8>, limit: u8) -> ByCell<u64> {
    let (mut starts, mut window) = ([0; _], 0);
    for (starts, &anchor) in starts.iter_mut().zip(anchors).rev() {
        window = window << 1 | u64::from(anchor < limit);
        *starts = window;
    }
    starts
}

/// A hash of a window, of which the high bits are the best.
#[inline(always)]
pub(super) fn hash(window: u64) -> u64 {
    window.wrapping_mul(HASH_FACTOR)
}

impl ScanShape {
    /// The cells of each window that the shape can cover, wherever it fits beside those `filled` with
    /// its first cell on one of `starts`. It is taken to fit where it reaches past the word.
    #[inline(always)]
    pub fn reach<S: Simd>(&self, simd: S, filled: S::u64s, starts: u64) -> S::u64s {
        let [a, b, c] = &self.steps;
        let a = S::u64s::from_slice(simd, &a[..S::u64s::LEN]);
        let b = S::u64s::from_slice(simd, &b[..S::u64s::LEN]);
        let c = S::u64s::from_slice(simd, &c[..S::u64s::LEN]);
        let fits = !(filled | filled >> a | filled >> b | filled >> c) & starts;
        fits | fits << a | fits << b | fits << c
    }

    /// `places` has the cell of the line for each free cell of the real board.
    fn new<const W: usize>(shape: &Shape<W>, question: Question<W>, places: &ByCell<u8>) -> Self {
        let mut anchors = [FORBIDDEN; _];
        let mut steps = [0; _];
        for anchor in shape.fits(question.position.free).indices() {
            let mut cells = [0; CELLS];
            for (cell, index) in cells
                .iter_mut()
                .zip(shape.stencil.placed_at(anchor).indices())
            {
                *cell = places[index];
            }
            cells.sort_unstable();
            anchors[usize::from(cells[0])] = anchor as u8;
            steps = array::from_fn(|other| u64::from(cells[other + 1] - cells[0]));
        }
        Self {
            number: shape.number,
            pieces: shape.pieces,
            steps: steps.map(|step| [step; _]),
            mask: steps.iter().fold(1, |mask, step| mask | 1 << step),
            starts: starts_before(&anchors, FORBIDDEN),
            anchors,
            unless_pinned: match question.pin {
                Some(pin) if pin.shape == shape.number => 0,
                _ => u8::MAX,
            },
        }
    }
}
