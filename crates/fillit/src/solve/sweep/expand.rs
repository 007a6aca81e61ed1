//! The inner loop of a sweep: from one layer to the next.

use std::cell::RefCell;
use std::mem;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::dominance::Candidates;
use super::layer::{Layer, Successors};
use super::node::{Node, WINDOW};
use super::scan::{MAX_LANES, Scan, ScanShape};
use super::trail::Trail;
use crate::solve::piece_set::PieceSet;

/// How many children are worked on together.
const BATCH: usize = u64::BITS as usize;

thread_local! {
    /// Most steps are too short to pay for buffers of their own.
    static CANDIDATES: RefCell<Candidates> = RefCell::default();
}

/// One step of a sweep, which threads can share: no group depends on another.
pub(super) struct Expansion<'a> {
    scan: &'a Scan,
    parents: &'a Layer,
    /// The memory that the next layer may still take.
    spare_bytes: AtomicUsize,
    work: AtomicUsize,
}

/// Children, each a parent and a shape that fits on its first free cell.
struct Batch<'a> {
    len: usize,
    origins: [Option<(&'a Node, &'a ScanShape)>; BATCH],
    /// The parents' windows with the shapes in them, and their holes, side by side for vector instructions.
    windows: [u64; BATCH],
    holes: [u64; BATCH],
}

impl<'a> Expansion<'a> {
    /// `parents` must have two pieces left or more.
    pub fn new(scan: &'a Scan, parents: &'a Layer, max_bytes: usize) -> Self {
        Self {
            scan,
            parents,
            spare_bytes: max_bytes.into(),
            work: 0.into(),
        }
    }

    /// How many children have been looked at.
    pub fn work(self) -> usize {
        self.work.into_inner()
    }

    /// The groups of the next layer that are within `range`, or `None` if the memory runs out.
    pub fn part(&self, range: Range<PieceSet>, trail: &mut Trail) -> Option<Layer> {
        CANDIDATES.with_borrow_mut(|candidates| {
            dispatch!(self.scan.level, simd => self.fill(simd, range, candidates, trail))
        })
    }

    /// It finishes one group at a time, so that it stays in the cache.
    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        range: Range<PieceSet>,
        candidates: &mut Candidates,
        trail: &mut Trail,
    ) -> Option<Layer> {
        let (scan, max_bytes) = (self.scan, self.spare_bytes.load(Relaxed));
        let (mut layer, mut survivors, mut work) = (Layer::default(), Vec::new(), 0);
        let mut batch = Batch {
            len: 0,
            origins: [None; _],
            windows: [0; _],
            holes: [0; _],
        };
        let mut successors = Successors::new(self.parents, &scan.shapes, range);
        while let Some(left) = successors.peek()
            && layer.bytes() <= max_bytes
        {
            for (shape, mut nodes) in successors.take(left) {
                while !nodes.is_empty() {
                    if batch.len > BATCH - MAX_LANES {
                        work += batch.flush(simd, scan, left, candidates, trail);
                    }
                    let (now, later) = nodes.split_at(nodes.len().min(BATCH - batch.len));
                    batch.place(shape, now);
                    nodes = later;
                }
            }
            if batch.len > 0 {
                work += batch.flush(simd, scan, left, candidates, trail);
            }
            candidates.sift(simd, scan, left, &mut survivors);
            layer.push(left, survivors.to_vec());
            survivors.clear();
        }
        self.work.fetch_add(work, Relaxed);
        let spend = |spare: usize| Some(spare.saturating_sub(layer.bytes()));
        let spare_bytes = self
            .spare_bytes
            .fetch_update(Relaxed, Relaxed, spend)
            .ok()?;
        (layer.bytes() <= spare_bytes).then_some(layer)
    }
}

impl<'a> Batch<'a> {
    /// Empties the batch, and makes candidates of the children that pass the rules. It returns
    /// how many it has looked at.
    #[inline(always)]
    fn flush<S: Simd>(
        &mut self,
        simd: S,
        scan: &Scan,
        left: PieceSet,
        candidates: &mut Candidates,
        trail: &mut Trail,
    ) -> usize {
        let mut passed = self.find_holes(simd, scan, left);
        while passed != 0 {
            let rank = passed.trailing_zeros() as usize;
            passed &= passed - 1;
            if let Some((parent, shape)) = self.origins[rank]
                && let Some((child, placement)) = scan.place(parent, shape)
                && let Some(mut child) = scan.advance(child, self.windows[rank])
                && scan.allows(&child, left)
            {
                child.link = trail.extend(child.link, placement);
                candidates.push(child);
            }
        }
        mem::take(&mut self.len)
    }

    /// Adds a child for each of `parents` in which `shape` fits on the first free cell. It writes
    /// every child and counts only those, since a branch would be hard to predict.
    #[inline(always)]
    fn place(&mut self, shape: &'a ScanShape, parents: &'a [Node]) {
        let (mut len, mask) = (self.len, shape.mask);
        for parent in parents {
            self.origins[len % BATCH] = Some((parent, shape));
            self.windows[len % BATCH] = parent.filled | mask;
            self.holes[len % BATCH] = parent.holes.into();
            len += usize::from(parent.filled & mask == 0);
        }
        self.len = len;
    }

    /// Puts in place of each window its free cells that no piece of `left` can cover. They are holes,
    /// because a packing uses only placements that fit. It returns a bit for each child with holes enough.
    #[inline(always)]
    fn find_holes<S: Simd>(&mut self, simd: S, scan: &Scan, left: PieceSet) -> u64 {
        let mut passed = 0;
        for start in (0..self.len).step_by(S::u64s::LEN) {
            let lanes = start..start + S::u64s::LEN;
            let filled = S::u64s::from_slice(simd, &self.windows[lanes.clone()]);
            let mut unusable = !filled & WINDOW;
            for shape in scan.shapes_in(left) {
                unusable &= !shape.reach(simd, filled, u64::MAX);
            }
            unusable.store_slice(&mut self.windows[lanes.clone()]);
            passed |= unusable
                .count_ones()
                .simd_le(S::u64s::from_slice(simd, &self.holes[lanes]))
                .to_bitmask()
                << start;
        }
        passed & u64::MAX >> (BATCH - self.len)
    }
}
