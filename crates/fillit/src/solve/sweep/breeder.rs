//! The inner loop of beams and graphs: from boards to their children, a vector at a time.

use fearless_simd::prelude::*;

use super::board::{
    Board, HOLE, HOLES_SHIFT, LABEL_SHIFT, Label, ORIGIN_SHIFT, Origin, PIN_BEATEN,
};
use super::columns::{Columns, Rows};
use super::node::WINDOW;
use super::scan::Scan;

/// How many parents are worked on together. They and their children stay in the cache.
const BATCH: usize = 128;

/// Boards that share a first free cell.
#[derive(Clone, Copy)]
pub struct Parents<'a> {
    pub cell: usize,
    pub boards: &'a [Board],
    /// The [source](Origin::source) that the first is to its children. The others follow it.
    pub first: usize,
}

impl Parents<'_> {
    #[inline(always)]
    pub fn batches(self) -> impl Iterator<Item = Self> {
        let batches = (self.first..).step_by(BATCH).zip(self.boards.chunks(BATCH));
        batches.map(move |(first, boards)| Self {
            boards,
            first,
            ..self
        })
    }
}

/// A child in each lane.
pub struct Children<S: Simd> {
    /// The two words of each [`Board`].
    pub cells: S::u64s,
    pub pieces: S::u64s,
    /// By how many cells the window has moved on.
    pub steps: S::u64s,
    /// The parent's window, with all cells that are not free in the child.
    pub filled: S::u64s,
    /// The lanes that the rules let through.
    pub passed: S::mask64s,
}

/// Buffers for making moves.
#[derive(Default)]
pub struct Breeder {
    parents: Columns<2>,
    moved: Columns<2>,
    children: Columns<3>,
}

impl Breeder {
    /// The children that the moves of `labels` make of a [batch](Parents::batches). Each comes with
    /// the word that `mark` gives it, which may also change or drop it.
    #[inline(always)]
    pub fn breed<S: Simd>(
        &mut self,
        simd: S,
        scan: &Scan,
        batch: Parents,
        labels: &[Label],
        mark: impl Fn(&mut Children<S>) -> S::u64s,
    ) -> impl ExactSizeIterator<Item = (Board, u64)> {
        let mut parents = self.parents.start(batch.boards.len());
        for (source, board) in (batch.first..).zip(batch.boards) {
            parents.push([
                board.cells,
                board.left() | Origin::new(0, source).bits() << ORIGIN_SHIFT,
            ]);
        }
        let mut moved = self.moved.start(parents.len() * labels.len());
        for &label in labels {
            make_move(simd, scan, label, &parents, &mut moved);
        }
        let mut kept = self.children.start(moved.len());
        let beating = scan.label_that_beats_pin(batch.cell);
        for start in (0..moved.len()).step_by(S::u64s::LEN) {
            let (words, is_real) = moved.lanes(simd, start);
            let mut children = settle(simd, scan, batch.cell, words);
            mind_pin(scan, beating, batch.cell, &mut children);
            let marks = mark(&mut children);
            kept.push_lanes::<S>(
                [children.cells, children.pieces, marks],
                children.passed & is_real,
            );
        }
        let [cells, pieces, marks] = kept.into_columns();
        (cells.iter().zip(pieces).zip(marks))
            .map(|((&cells, &pieces), &mark)| (Board { cells, pieces }, mark))
    }
}

/// Fills the first free cell as `label` says, in each of `parents` that can.
#[inline(always)]
fn make_move<S: Simd>(simd: S, scan: &Scan, label: Label, parents: &Rows<2>, moved: &mut Rows<2>) {
    let origin = Origin::new(label, 0).bits() << ORIGIN_SHIFT;
    let starts = (0..parents.len()).step_by(S::u64s::LEN);
    if label == HOLE {
        for start in starts {
            let ([cells, pieces], is_real) = parents.lanes(simd, start);
            let has_hole = (cells >> HOLES_SHIFT).simd_ne(0);
            moved.push_lanes::<S>(
                [(cells - (1 << HOLES_SHIFT)) | 1, pieces | origin],
                is_real & has_hole,
            );
        }
    } else {
        let (mask, twins) = (scan.shapes[label].mask, scan.shapes[label].pieces.bits());
        for start in starts {
            let ([cells, pieces], is_real) = parents.lanes(simd, start);
            let present = pieces & twins;
            let fits = (cells & mask).simd_eq(0) & present.simd_ne(0);
            // The first of the twins goes, as in a `PieceSet`.
            let left = pieces ^ (present & !(present - 1));
            moved.push_lanes::<S>([cells | mask, left | origin], is_real & fits);
        }
    }
}

/// Leaves empty the cells that no piece left can cover, and moves the windows on from the
/// `first_free`. A board passes if it has holes enough for that, and cells enough of each colour.
#[inline(always)]
fn settle<S: Simd>(
    simd: S,
    scan: &Scan,
    first_free: usize,
    [cells, pieces]: [S::u64s; 2],
) -> Children<S> {
    let cell = &scan.cells[first_free];
    let filled = cells & WINDOW | cell.blocked;
    let mut unusable = !filled & WINDOW;
    for shape in &scan.shapes {
        let is_left = (pieces & shape.pieces.bits()).simd_ne(0);
        let reach = shape.reach(simd, filled, shape.starts[first_free]);
        unusable = is_left.select(unusable & !reach, unusable);
    }
    let (holes, lost) = (cells >> HOLES_SHIFT, unusable.count_ones());
    let (filled, spare) = (filled | unusable, holes - lost);
    let tees = (pieces & scan.tees.bits()).count_ones();
    let steps = (filled & !(filled + 1))
        .count_ones()
        .min(u64::from(u64::BITS - 1));
    Children {
        cells: (filled & !cell.blocked) >> steps | spare << HOLES_SHIFT,
        pieces,
        steps,
        filled,
        passed: lost.simd_le(holes) & cell.lanes_with_both_colours::<S>(filled, spare, tees),
    }
}

/// Notes which `children` have beaten the pin by the move that is `beating`, and drops those that
/// no longer can. Their parents have this `first_free` cell.
#[inline(always)]
fn mind_pin<S: Simd>(
    scan: &Scan,
    beating: Option<Label>,
    first_free: usize,
    children: &mut Children<S>,
) {
    let (pinned, too_late) = scan.pinned;
    let beats = (children.pieces >> LABEL_SHIFT).simd_eq(beating.map_or(u64::MAX, |it| it as u64));
    let pieces = beats.select(children.pieces | PIN_BEATEN, children.pieces);
    let has_time = (children.steps + first_free as u64).simd_lt(u64::from(too_late));
    let still_can = has_time & (pieces & pinned.bits()).simd_ne(0);
    children.passed &= (pieces & PIN_BEATEN).simd_ne(0) | still_can;
    children.pieces = pieces;
}
