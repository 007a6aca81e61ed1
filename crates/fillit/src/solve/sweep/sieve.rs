//! Turns the new positions of one group into the few nodes that are worth expanding.

use std::hash::BuildHasher;
use std::mem;

use grid_core::{Bitboard, Direction, PackedGrid};

use super::scan::Scan;
use super::{Group, Link, Node};
use crate::CELLS;
use crate::solve::hash::WordHash;
use crate::solve::rules::{is_dominated, tighten_all};
use crate::solve::stock::{Kind, PieceSet, Stock};

/// Its buffers are reused from one group to the next.
pub(super) struct Sieve<'a, const W: usize> {
    stock: &'a Stock<W>,
    scan: Scan<W>,
    /// The free cells of each new position.
    boards: Vec<PackedGrid<W>>,
    /// How each of `boards` was reached.
    links: Vec<Link>,
    /// Those of `boards` that pass the rules, tightened, with their ranks.
    passed: Vec<(PackedGrid<W>, u32)>,
    order: Vec<SortKey>,
    /// Those of `passed` that no earlier one contains, in `order`.
    kept: Vec<PackedGrid<W>>,
    nodes: Vec<Node<W>>,
    work: usize,
}

impl<'a, const W: usize> Sieve<'a, W> {
    pub fn new(stock: &'a Stock<W>, toward: Direction) -> Self {
        Self {
            stock,
            scan: Scan::new(toward),
            boards: Vec::new(),
            links: Vec::new(),
            passed: Vec::new(),
            order: Vec::new(),
            kept: Vec::new(),
            nodes: Vec::new(),
            work: 0,
        }
    }

    /// How many positions have been tightened.
    pub fn work(&self) -> usize {
        self.work
    }

    /// About the most memory that the buffers need once the children of `parents` nodes are added.
    pub fn bytes_after(&self, parents: usize) -> usize {
        // A board takes an entry in each buffer, and none is better than a node.
        const BUFFERS: usize = 6;
        (self.boards.len() + CELLS * parents) * BUFFERS * size_of::<Node<W>>()
    }

    #[inline(always)]
    pub fn add(&mut self, free: PackedGrid<W>, link: Link) {
        self.boards.push(free);
        self.links.push(link);
    }

    /// Adds every way for a piece of `kind` to cover a parent's first cell.
    #[inline(always)]
    pub fn add_children(&mut self, parents: &[Node<W>], kind: &Kind<W>) {
        for parent in parents {
            for anchor in kind.fits_over(parent.free, parent.cell.into()).indices() {
                let link = parent.link_to(kind, anchor);
                self.add(parent.free - kind.stencil.placed_at(anchor), link);
            }
        }
    }

    /// Empties the sieve into a group with the pieces `left`, if any position survives.
    #[inline(always)]
    pub fn sift(&mut self, left: PieceSet, trail: &mut Vec<Link>) -> Option<Group<W>> {
        self.tighten_boards(left);
        let first_link = trail.len();
        self.keep_undominated(trail);
        self.add_holes(left, first_link);
        self.boards.clear();
        self.links.clear();
        (!self.nodes.is_empty()).then(|| Group {
            left,
            nodes: self.nodes.clone(),
        })
    }

    #[inline(always)]
    fn tighten_boards(&mut self, left: PieceSet) {
        self.work += self.boards.len();
        self.passed.clear();
        tighten_all(
            self.stock,
            left,
            &self.boards,
            #[inline(always)]
            |rank, free| self.passed.push((free, rank as u32)),
        );
    }

    #[inline(always)]
    fn keep_undominated(&mut self, trail: &mut Vec<Link>) {
        self.order.clear();
        for (index, &(free, rank)) in self.passed.iter().enumerate() {
            self.order
                .push(SortKey::new(self.links[rank as usize].pin, free, index));
        }
        self.order.sort_unstable();
        self.kept.clear();
        self.nodes.clear();
        for tier in self.order.chunk_by(|a, b| a.tier() == b.tier()) {
            let better = self.kept.len();
            let mut previous = PackedGrid::EMPTY;
            for key in tier {
                let (free, rank) = self.passed[key.index()];
                if mem::replace(&mut previous, free) != free
                    && !is_dominated(free, &self.kept[..better])
                {
                    self.kept.push(free);
                    self.nodes.push(Node {
                        free,
                        link: trail.len() as u32,
                        pin: self.links[rank as usize].pin,
                        cell: self.scan.first(free),
                    });
                    trail.push(self.links[rank as usize]);
                }
            }
        }
    }

    /// Adds the node that leaves a node's first cell empty, and so on while the rules allow.
    #[inline(always)]
    fn add_holes(&mut self, left: PieceSet, first_link: usize) {
        let mut wave = 0..self.nodes.len();
        while !wave.is_empty() {
            self.boards.clear();
            for node in &self.nodes[wave.clone()] {
                self.boards
                    .push(node.free - PackedGrid::only(node.cell.into()));
            }
            self.tighten_boards(left);
            for &(free, rank) in &self.passed {
                let Node { link, pin, .. } = self.nodes[wave.start + rank as usize];
                // Only boards kept before this one's own may stand in for it, or two could each
                // leave the work to the other.
                if !is_dominated(free, &self.kept[..link as usize - first_link]) {
                    self.nodes.push(Node {
                        free,
                        link,
                        pin,
                        cell: self.scan.first(free),
                    });
                }
            }
            wave = wave.end..self.nodes.len();
        }
    }
}

/// One word that holds a board's pin, its number of blocked cells, part of its hash, and its index.
///
/// Large boards come first and equal boards together. The pin goes before all, so that no board
/// gives way to one with a later pin, and a full sweep finds the earliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey(u64);

impl SortKey {
    #[inline(always)]
    fn new<const W: usize>(pin: u8, free: PackedGrid<W>, index: usize) -> Self {
        let blocked = (PackedGrid::FULL - free).count() as u64;
        let hash = WordHash::default().hash_one(free);
        Self(u64::from(pin) << 56 | blocked << 48 | hash >> 48 << 32 | index as u64)
    }

    /// The pin and the size. Within a tier, a board contains no other but its equal.
    fn tier(self) -> u64 {
        self.0 >> 48
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}
