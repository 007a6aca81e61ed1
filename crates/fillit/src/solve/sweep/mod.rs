//! Breadth-first search across the board, one piece a step.
//!
//! All positions of a step are at hand together, so one can be dropped when another has the same
//! pieces left and all of its free cells. With few shapes and many holes, nearly all are dropped.

mod beam;
mod scan;
mod sieve;

use std::{iter, mem};

use grid_core::{Direction, PackedGrid};

use super::Verdict;
use super::position::{Placement, Position};
use super::stock::{Kind, PieceSet, Stock};
use sieve::Sieve;

/// A position to be expanded, but for the pieces left, which its group knows.
#[derive(Clone, Copy)]
struct Node<const W: usize> {
    free: PackedGrid<W>,
    /// Where the trail has the placement that led here.
    link: u32,
    /// The first free cell in the sweep's order, which the next piece must cover.
    cell: u8,
}

/// The nodes that have the same pieces left.
struct Group<const W: usize> {
    left: PieceSet,
    nodes: Vec<Node<W>>,
}

/// A placement, and where the trail has the one before. The trail starts with a blank link.
#[derive(Clone, Copy, Default)]
struct Link {
    previous: u32,
    placement: Placement,
}

pub(super) struct Sweep<'a, const W: usize> {
    stock: &'a Stock<W>,
    start: PieceSet,
    toward: Direction,
    groups: Vec<Group<W>>,
    trail: Vec<Link>,
    /// Whether no position has been given up untried, so that running out of them is a proof.
    is_exhaustive: bool,
    /// How many positions have been looked at.
    work: usize,
}

impl<'a, const W: usize> Sweep<'a, W> {
    /// `start` must have a piece left.
    pub fn new(stock: &'a Stock<W>, start: Position<W>, toward: Direction) -> Self {
        let mut trail = Vec::new();
        let mut sieve = Sieve::new(stock, toward);
        sieve.add(start.free, Link::default());
        let groups = Vec::from_iter(sieve.sift(start.left, &mut trail));
        Self {
            stock,
            start: start.left,
            toward,
            groups,
            trail,
            is_exhaustive: true,
            work: 0,
        }
    }

    pub fn toward(&self) -> Direction {
        self.toward
    }

    pub fn work(&self) -> usize {
        self.work
    }

    pub fn is_over(&self) -> bool {
        self.groups.is_empty()
    }

    /// The number of positions that the next step expands.
    pub fn width(&self) -> usize {
        self.groups.iter().map(|group| group.nodes.len()).sum()
    }

    pub fn steps_left(&self) -> usize {
        self.groups.first().map_or(0, |group| group.left.count())
    }

    /// The memory that the sweep holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.trail[..]) + self.groups.iter().map(Group::bytes).sum::<usize>()
    }

    /// Places one more piece in every position. The sweep gives up, and is over, rather than take
    /// more than `spare_bytes` of new memory.
    pub fn step(&mut self, spare_bytes: usize) -> Verdict {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the processor has every feature that the function is compiled for.
            #[expect(unsafe_code, reason = "a sweep takes a quarter less time")]
            return unsafe { self.step_with_avx2(spare_bytes) };
        }
        self.step_inline(spare_bytes)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    fn step_with_avx2(&mut self, spare_bytes: usize) -> Verdict {
        self.step_inline(spare_bytes)
    }

    #[inline(always)]
    fn step_inline(&mut self, spare_bytes: usize) -> Verdict {
        let parents = mem::take(&mut self.groups);
        let mut sieve = Sieve::new(self.stock, self.toward);
        let mut bytes = 0;
        // One new group is finished at a time, so that it stays in the cache.
        for routes in routes(self.stock, &parents).chunk_by(|a, b| a.left == b.left) {
            for route in routes {
                if bytes + sieve.bytes_after(route.from.nodes.len()) > spare_bytes {
                    self.groups.clear();
                    self.is_exhaustive = false;
                    return Verdict::Undecided;
                }
                sieve.add_children(&route.from.nodes, route.kind);
            }
            let left = routes[0].left;
            if left.is_empty()
                && let Some(last) = sieve.first_link()
            {
                return Verdict::Packed(self.placements(last));
            }
            if let Some(group) = sieve.sift(left, &mut self.trail) {
                bytes += group.bytes() + group.nodes.len() * size_of::<Link>();
                self.groups.push(group);
            }
        }
        self.work += sieve.work();
        if self.is_over() && self.is_exhaustive {
            Verdict::Impossible
        } else {
            Verdict::Undecided
        }
    }

    fn placements(&self, last: Link) -> Vec<Placement> {
        let previous =
            |link: &Link| (link.previous != 0).then(|| self.trail[link.previous as usize]);
        iter::successors(Some(last), previous)
            .map(|link| link.placement)
            .collect()
    }
}

impl<const W: usize> Group<W> {
    /// Counts the routes that the next step will make from the group too.
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.nodes[..]) + self.left.count() * size_of::<Route<W>>()
    }
}

/// A way into the group that has `left`: by placing a piece of `kind` in the nodes of another.
struct Route<'a, const W: usize> {
    left: PieceSet,
    from: &'a Group<W>,
    kind: &'a Kind<W>,
}

/// Every route out of `groups`, sorted by where it leads.
fn routes<'a, const W: usize>(stock: &'a Stock<W>, groups: &'a [Group<W>]) -> Vec<Route<'a, W>> {
    let out_of = |from: &'a Group<W>| {
        stock.kinds_in(from.left).map(move |kind| Route {
            left: kind.taken_from(from.left),
            from,
            kind,
        })
    };
    let mut routes: Vec<_> = groups.iter().flat_map(out_of).collect();
    routes.sort_unstable_by_key(|route| route.left);
    routes
}
