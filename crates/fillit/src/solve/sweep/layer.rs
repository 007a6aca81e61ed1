//! The positions that have the same number of pieces left.

use std::iter;
use std::ops::Range;

use super::node::Node;
use super::scan::{Scan, ScanShape};
use crate::solve::piece_set::PieceSet;

/// Nodes in *groups*, each of which has the same pieces left. The groups are in order of those.
#[derive(Default)]
pub(super) struct Layer {
    pub nodes: Vec<Node>,
    groups: Vec<Group>,
}

#[derive(Clone, Copy)]
struct Group {
    left: PieceSet,
    start: u32,
    end: u32,
}

impl Layer {
    /// The board before its first piece, with any number of holes at its start.
    pub fn first(scan: &Scan) -> Self {
        let mut layer = Self::default();
        layer
            .nodes
            .extend(iter::successors(Some(scan.root), |&node| {
                scan.advance(node, 1)
            }));
        layer.close_group(scan.pieces);
        layer
    }

    /// Makes a group of the nodes that were pushed since the last one, if there are any.
    #[inline(always)]
    pub fn close_group(&mut self, left: PieceSet) {
        let start = self.groups.last().map_or(0, |group| group.end);
        let end = self.nodes.len() as u32;
        if start < end {
            self.groups.push(Group { left, start, end });
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = (PieceSet, &[Node])> {
        self.groups
            .iter()
            .map(|group| (group.left, self.nodes_of(group)))
    }

    fn nodes_of(&self, group: &Group) -> &[Node] {
        &self.nodes[group.start as usize..group.end as usize]
    }

    pub fn pieces_left(&self) -> usize {
        self.groups.first().map_or(0, |group| group.left.count())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.groups[..])
    }

    /// Splits all sets of pieces into ranges, each with about `width` of the nodes here.
    pub fn ranges(&self, width: usize) -> Vec<Range<PieceSet>> {
        let crosses = |group: &&Group| group.start as usize / width < group.end as usize / width;
        let mut bounds = vec![PieceSet::first(0)];
        bounds.extend(self.groups.iter().filter(crosses).map(|group| group.left));
        bounds.push(PieceSet::MAX);
        bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// The groups of all `parts`, which are in order.
    pub fn joined(parts: Vec<Self>) -> Self {
        let mut whole = Self::default();
        let width = parts.iter().map(|part| part.nodes.len()).sum();
        whole.nodes.reserve_exact(width);
        for part in parts {
            for (left, nodes) in part.groups() {
                whole.nodes.extend_from_slice(nodes);
                whole.close_group(left);
            }
        }
        whole
    }

    /// The nodes whose ranks pass `test`.
    pub fn filtered(&self, mut test: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::default();
        for group in &self.groups {
            let ranks = (group.start as usize..group.end as usize).filter(|&rank| test(rank));
            kept.nodes.extend(ranks.map(|rank| self.nodes[rank]));
            kept.close_group(group.left);
        }
        kept
    }
}

/// The groups that placing one more piece leads to, in order, with the ways into each.
///
/// Taking a piece of one shape from each group keeps the groups in order. So this merges one sorted
/// list for each shape, and needs no memory for the next layer's groups.
pub(super) struct Successors<'a> {
    layer: &'a Layer,
    shapes: &'a [ScanShape],
    /// For each shape, the rank of the next group that has such a piece.
    ranks: Vec<usize>,
    /// For each shape, what that group has left without the piece.
    heads: Vec<PieceSet>,
    range: Range<PieceSet>,
}

impl<'a> Successors<'a> {
    /// Only those whose pieces left are within `range`.
    pub fn new(layer: &'a Layer, shapes: &'a [ScanShape], range: Range<PieceSet>) -> Self {
        let first = layer
            .groups
            .partition_point(|group| group.left < range.start);
        let mut successors = Self {
            layer,
            shapes,
            ranks: vec![0; shapes.len()],
            heads: vec![PieceSet::MAX; shapes.len()],
            range,
        };
        (0..shapes.len()).for_each(|shape| successors.seek(shape, first));
        successors
    }

    /// The pieces left in the next group.
    #[inline(always)]
    pub fn peek(&self) -> Option<PieceSet> {
        self.heads
            .iter()
            .copied()
            .min()
            .filter(|&left| left < self.range.end)
    }

    /// Each shape that leads to the next group, which has `left`, and the nodes to place it in.
    #[inline(always)]
    pub fn take(&mut self, left: PieceSet) -> impl Iterator<Item = (&'a ScanShape, &'a [Node])> {
        let mut shapes = 0..self.shapes.len();
        iter::from_fn(
            #[inline(always)]
            move || {
                let shape = shapes.find(|&shape| self.heads[shape] == left)?;
                let rank = self.ranks[shape];
                self.seek(shape, rank + 1);
                Some((
                    &self.shapes[shape],
                    self.layer.nodes_of(&self.layer.groups[rank]),
                ))
            },
        )
    }

    #[inline(always)]
    fn seek(&mut self, shape: usize, from: usize) {
        let pieces = self.shapes[shape].pieces;
        (self.ranks[shape], self.heads[shape]) = (from..)
            .zip(&self.layer.groups[from..])
            .filter(|(_, group)| group.left.intersects(pieces))
            .map(|(rank, group)| (rank, group.left.without_one_of(pieces)))
            .find(|&(_, left)| left >= self.range.start)
            .unwrap_or((0, PieceSet::MAX));
    }
}
