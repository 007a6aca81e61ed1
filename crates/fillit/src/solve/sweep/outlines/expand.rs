//! The inner loop of a graph's builder: from outlines to the moves that leave them.

use std::cell::RefCell;
use std::{array, mem};

use super::arrivals::{Arrival, Parcel};
use super::graph::{HOLE, Label, Origin};
use crate::solve::piece_set::PieceSet;
use crate::solve::sweep::cells::{ByCell, END};
use crate::solve::sweep::cpu::accelerated;
use crate::solve::sweep::node::WINDOW;
use crate::solve::sweep::scan::{FORBIDDEN, Scan, reach};

/// How many moves are worked on together.
const BATCH: usize = u64::BITS as usize;
/// How many of them a vector instruction takes, at most.
const LANES: usize = 8;

/// The arrivals that are not in a parcel yet, by how many cells they have moved on.
type Outbox = ByCell<Vec<Arrival>>;

thread_local! {
    /// Most jobs are too short to pay for buffers of their own.
    static OUTBOX: RefCell<Outbox> = RefCell::new(array::from_fn(|_| Vec::new()));
}

/// Makes every move from `outlines`, whose ranks in the stage at `cell` begin with `first`. It
/// returns a parcel for each cell that the moves lead to.
pub fn expand(
    scan: &Scan,
    cell: usize,
    first: usize,
    outlines: &[Arrival],
) -> Vec<(usize, Parcel)> {
    let job = Job {
        scan,
        cell,
        first,
        outlines,
    };
    OUTBOX.with_borrow_mut(|outbox| {
        accelerated(
            #[inline(always)]
            || {
                for (label, shape) in scan.shapes.iter().enumerate() {
                    if shape.anchors[cell] != FORBIDDEN {
                        job.make_move(label, shape.mask, shape.pieces, outbox);
                    }
                }
                job.make_move(HOLE, 1, PieceSet::first(0), outbox);
                let mut parcels = Vec::new();
                for (cell, arrivals) in (cell..).zip(outbox) {
                    if !arrivals.is_empty() {
                        parcels.push((cell, Parcel::new(arrivals)));
                        arrivals.clear();
                    }
                }
                parcels
            },
        )
    })
}

struct Job<'a> {
    scan: &'a Scan,
    cell: usize,
    first: usize,
    outlines: &'a [Arrival],
}

/// Outlines in which one move is made, side by side for vector instructions.
struct Batch {
    len: usize,
    indices: [usize; BATCH],
    windows: [u64; BATCH],
    lefts: [PieceSet; BATCH],
    holes: [u8; BATCH],
}

impl Job<'_> {
    /// Fills the cells of `mask` with one of `pieces` or with a hole, in each outline that can.
    #[inline(always)]
    fn make_move(&self, label: Label, mask: u64, pieces: PieceSet, outbox: &mut Outbox) {
        let mut batch = Batch {
            len: 0,
            indices: [0; _],
            windows: [0; _],
            lefts: [PieceSet::MAX; _],
            holes: [0; _],
        };
        let filled = self.scan.cells[self.cell].blocked | mask;
        for (run, outlines) in self.outlines.chunks(BATCH).enumerate() {
            let mut able = if label == HOLE {
                ranks_where(outlines, |it| it.holes() > 0)
            } else {
                ranks_where(outlines, |it| {
                    (it.window() & mask == 0) & it.left.intersects(pieces)
                })
            };
            while able != 0 {
                let index = run * BATCH + able.trailing_zeros() as usize;
                able &= able - 1;
                let (outline, rank) = (self.outlines[index], batch.len % BATCH);
                batch.indices[rank] = index;
                batch.windows[rank] = outline.window() | filled;
                batch.lefts[rank] = outline.left.without_one_of(pieces);
                batch.holes[rank] = outline.holes() - u8::from(label == HOLE);
                batch.len += 1;
                if batch.len == BATCH {
                    self.send(&mut batch, label, outbox);
                }
            }
        }
        self.send(&mut batch, label, outbox);
    }

    /// Empties the batch, and makes arrivals of the moves that leave holes enough, and cells enough
    /// of each colour.
    #[inline(always)]
    fn send(&self, batch: &mut Batch, label: Label, outbox: &mut Outbox) {
        let unusable = batch.unusable_cells(self.scan);
        let cell = &self.scan.cells[self.cell];
        let mut passed = 0_u64;
        for (rank, &unusable) in unusable[..mem::take(&mut batch.len)].iter().enumerate() {
            let holes = i32::from(batch.holes[rank]) - unusable.count_ones() as i32;
            batch.windows[rank] |= unusable;
            batch.holes[rank] = holes as u8;
            let tees = (batch.lefts[rank] & self.scan.tees).count() as i32;
            passed |=
                u64::from((holes >= 0) & cell.has_both_colours(batch.windows[rank], holes, tees))
                    << rank;
        }
        while passed != 0 {
            let rank = passed.trailing_zeros() as usize;
            passed &= passed - 1;
            let filled = batch.windows[rank];
            let settled = filled.trailing_ones();
            let cell = self.scan.cells[(self.cell + settled as usize).min(END.into())].next_free;
            let filled = filled.unbounded_shr(settled) | self.scan.cells[usize::from(cell)].blocked;
            let from = Origin::new(self.cell, label, self.first + batch.indices[rank]);
            outbox[usize::from(cell) - self.cell].push(Arrival::new(
                filled,
                batch.holes[rank],
                batch.lefts[rank],
                from,
            ));
        }
    }
}

/// A bit for each of `outlines` that passes `test`. A branch for each would be hard to predict.
#[inline(always)]
fn ranks_where(outlines: &[Arrival], test: impl Fn(&Arrival) -> bool) -> u64 {
    let mut ranks = 0;
    for (rank, outline) in outlines.iter().enumerate() {
        ranks |= u64::from(test(outline)) << rank;
    }
    ranks
}

impl Batch {
    /// For each window, the free cells that no piece left can cover. They are holes, as in a sweep.
    #[inline(always)]
    fn unusable_cells(&self, scan: &Scan) -> [u64; BATCH] {
        let mut unusable = self.windows.map(|filled| !filled & WINDOW);
        let len = self.len.next_multiple_of(LANES).min(BATCH);
        for shape in &scan.shapes {
            let (steps, pieces) = (shape.steps, shape.pieces);
            for ((unusable, &filled), left) in unusable[..len]
                .iter_mut()
                .zip(&self.windows)
                .zip(&self.lefts)
            {
                *unusable &= !if left.intersects(pieces) {
                    reach(steps, filled)
                } else {
                    0
                };
            }
        }
        unusable
    }
}
