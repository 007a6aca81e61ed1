//! The inner loop of a sweep: from one layer to the next.

use std::mem;

use super::dominance::Candidates;
use super::layer::{Layer, Successors};
use super::node::{Node, WINDOW};
use super::scan::{Scan, ScanShape, reach};
use super::trail::Trail;
use crate::solve::piece_set::PieceSet;

/// How many children are worked on together.
const BATCH: usize = u64::BITS as usize;
/// How many of them a vector instruction takes, at most.
const LANES: usize = 8;

/// Buffers that all sweeps of a question share.
#[derive(Default)]
pub struct Workspace {
    candidates: Candidates,
    recycled: Vec<Node>,
    work: usize,
}

/// Children, each a parent and a shape that fits on its first free cell.
struct Batch<'a> {
    len: usize,
    origins: [Option<(&'a Node, &'a ScanShape)>; BATCH],
    /// The parents' windows with the shapes in them, side by side for vector instructions.
    windows: [u64; BATCH],
}

impl Workspace {
    /// How many positions have been looked at.
    pub fn work(&self) -> usize {
        self.work
    }

    /// The count of work, for a search that needs no buffers from here. It gets their memory.
    pub(super) fn lend(&mut self) -> &mut usize {
        self.recycled = Vec::new();
        &mut self.work
    }

    /// Keeps the memory of `layer` for the next, which spares the system mapping it anew.
    pub(super) fn recycle(&mut self, layer: Layer) {
        self.recycled = layer.nodes;
        self.recycled.clear();
    }

    /// The layer after `parents`, which have two pieces left or more, or `None` if it needs more
    /// than `max_bytes`. It finishes one group at a time, so that it stays in the cache.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        scan: &Scan,
        parents: &Layer,
        trail: &mut Trail,
        max_bytes: usize,
    ) -> Option<Layer> {
        let mut layer = Layer::default();
        layer.nodes = mem::take(&mut self.recycled);
        let mut batch = Batch {
            len: 0,
            origins: [None; _],
            windows: [0; _],
        };
        let mut successors = Successors::new(parents, &scan.shapes);
        while let Some(left) = successors.peek() {
            for (shape, mut nodes) in successors.take(left) {
                while !nodes.is_empty() {
                    if batch.len > BATCH - LANES {
                        self.flush(&mut batch, scan, left, trail);
                    }
                    let (now, later) = nodes.split_at(nodes.len().min(BATCH - batch.len));
                    batch.place(shape, now);
                    nodes = later;
                }
            }
            if batch.len > 0 {
                self.flush(&mut batch, scan, left, trail);
            }
            self.candidates.sift(scan, left, &mut layer.nodes);
            layer.close_group(left);
            if layer.bytes() > max_bytes {
                return None;
            }
        }
        layer.nodes.shrink_to_fit();
        Some(layer)
    }

    /// Empties the batch, and makes candidates of the children that pass the rules.
    #[inline(always)]
    fn flush(&mut self, batch: &mut Batch, scan: &Scan, left: PieceSet, trail: &mut Trail) {
        let unusable = batch.unusable_cells(scan, left);
        // Most children that fail lack holes. Listing the others first spares a branch for each.
        let mut passed = 0_u64;
        for (rank, (parent, _)) in batch.origins[..batch.len].iter().flatten().enumerate() {
            passed |= u64::from(unusable[rank].count_ones() <= parent.holes.into()) << rank;
        }
        while passed != 0 {
            let rank = passed.trailing_zeros() as usize;
            passed &= passed - 1;
            if let Some((parent, shape)) = batch.origins[rank]
                && let Some((child, placement)) = scan.place(parent, shape)
                && let Some(mut child) = scan.advance(child, unusable[rank])
                && scan.allows(&child, left)
            {
                child.link = trail.extend(child.link, placement);
                self.candidates.push(child);
            }
        }
        self.work += batch.len;
        batch.len = 0;
    }
}

impl<'a> Batch<'a> {
    /// Adds a child for each of `parents` in which `shape` fits on the first free cell. It writes
    /// every child and counts only those, since a branch would be hard to predict.
    #[inline(always)]
    fn place(&mut self, shape: &'a ScanShape, parents: &'a [Node]) {
        let (mut len, mask) = (self.len, shape.mask);
        for parent in parents {
            self.origins[len % BATCH] = Some((parent, shape));
            self.windows[len % BATCH] = parent.filled | mask;
            len += usize::from(parent.filled & mask == 0);
        }
        self.len = len;
    }

    /// For each child, the free cells of its window that no piece of `left` can cover.
    ///
    /// They are holes, because a packing uses only placements that fit. A piece that reaches past
    /// the word is taken to fit there.
    #[inline(always)]
    fn unusable_cells(&self, scan: &Scan, left: PieceSet) -> [u64; BATCH] {
        let mut unusable = self.windows.map(|filled| !filled & WINDOW);
        let len = self.len.next_multiple_of(LANES).min(BATCH);
        for shape in scan.shapes_in(left) {
            let steps = shape.steps;
            let vectors = unusable[..len]
                .chunks_exact_mut(LANES)
                .zip(self.windows.chunks_exact(LANES));
            for (unusable, windows) in vectors {
                for (unusable, &filled) in unusable.iter_mut().zip(windows) {
                    *unusable &= !reach(steps, filled);
                }
            }
        }
        unusable
    }
}
