//! The positions that have the same number of pieces left.

use std::ops::Range;
use std::{iter, mem};

use super::node::Node;
use super::scan::{Scan, ScanShape};
use crate::solve::piece_set::PieceSet;

/// What a group takes beside its nodes, with the allocator's share.
const GROUP_BYTES: usize = 2 * size_of::<Group>();

/// Nodes in *groups*, each of which has the same pieces left. The groups are in order of those.
#[derive(Default)]
pub(super) struct Layer {
    groups: Vec<Group>,
    /// The number of nodes.
    width: usize,
}

/// It has memory of its own, so that a layer needs no large block and is joined without a copy.
struct Group {
    left: PieceSet,
    nodes: Vec<Node>,
}

impl Layer {
    /// The board before its first piece, with any number of holes at its start.
    pub fn first(scan: &Scan) -> Self {
        let nodes = iter::successors(Some(scan.root), |&node| scan.advance(node, 1));
        let mut layer = Self::default();
        layer.push(scan.pieces, nodes.collect());
        layer
    }

    /// Adds a group after the others, unless it has no nodes.
    #[inline(always)]
    pub fn push(&mut self, left: PieceSet, nodes: Vec<Node>) {
        if !nodes.is_empty() {
            self.width += nodes.len();
            self.groups.push(Group { left, nodes });
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = (PieceSet, &[Node])> {
        self.groups
            .iter()
            .map(|group| (group.left, &group.nodes[..]))
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn pieces_left(&self) -> usize {
        self.groups.first().map_or(0, |group| group.left.count())
    }

    pub fn bytes(&self) -> usize {
        size_of::<Node>() * self.width + GROUP_BYTES * self.groups.len()
    }

    /// Splits all sets of pieces into ranges, each with about `width` of the nodes here.
    pub fn ranges(&self, width: usize) -> Vec<Range<PieceSet>> {
        let (mut bounds, mut count) = (vec![PieceSet::first(0)], 0);
        for (left, nodes) in self.groups() {
            count += nodes.len();
            if count >= width {
                bounds.push(left);
                count = 0;
            }
        }
        bounds.push(PieceSet::MAX);
        bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// The groups of all `parts`, which are in order.
    pub fn joined(parts: Vec<Self>) -> Self {
        Self {
            width: parts.iter().map(Self::width).sum(),
            groups: parts.into_iter().flat_map(|part| part.groups).collect(),
        }
    }

    /// The first half of the nodes, and the second.
    pub fn halves(self) -> [Self; 2] {
        let [mut first, mut second] = <[Self; 2]>::default();
        for Group { left, mut nodes } in self.groups {
            let room = self.width / 2 - first.width;
            second.push(left, nodes.split_off(room.min(nodes.len())));
            first.push(left, nodes);
        }
        [first, second]
    }

    /// Keeps the nodes that pass `test`, which may change them.
    pub fn retain(&mut self, test: impl Fn(PieceSet, &mut Node) -> bool) {
        for Group { left, mut nodes } in mem::take(self).groups {
            nodes.retain_mut(|node| test(left, node));
            nodes.shrink_to_fit();
            self.push(left, nodes);
        }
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
                Some((&self.shapes[shape], &self.layer.groups[rank].nodes[..]))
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
