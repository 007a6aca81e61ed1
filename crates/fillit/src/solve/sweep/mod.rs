//! Breadth-first search across the board, one piece a step.
//!
//! All positions of a step are at hand together, so one can be dropped when another has the same
//! pieces left and all of its free cells. With few shapes and many holes, nearly all are dropped.

mod beam;
mod layer;
mod route;
mod scan;
mod sieve;
#[cfg(test)]
mod tests;
mod threads;

use std::{iter, mem};

use grid_core::{Direction, PackedGrid};

use super::position::{Placement, Position};
use super::stock::{Kind, PieceSet, Stock};
use super::{Packing, Verdict};
use layer::Layer;
use route::{Route, routes, shares};
use sieve::Sieve;
use threads::{map_in_parallel, threads_for};

/// A position to be expanded, but for the pieces left, which its group knows.
#[derive(Clone, Copy)]
struct Node<const W: usize> {
    free: PackedGrid<W>,
    /// Where the trail has the placement that led here.
    link: u32,
    /// The first free cell in the sweep's order, which the next piece must cover.
    cell: u8,
    /// As in its link.
    pin: u8,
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
    /// The pinned piece's anchor, or 0 until it is placed.
    pin: u8,
}

impl<const W: usize> Node<W> {
    #[inline(always)]
    fn link_to(&self, kind: &Kind<W>, anchor: usize) -> Link {
        Link {
            previous: self.link,
            placement: kind.at(anchor),
            pin: if kind.is_pinned {
                anchor as u8
            } else {
                self.pin
            },
        }
    }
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
        self.step_on(threads_for(self.width()), spare_bytes)
    }

    /// The outcome does not depend on `threads`, unless memory runs short.
    fn step_on(&mut self, threads: usize, spare_bytes: usize) -> Verdict {
        let parents = mem::take(&mut self.groups);
        let routes = routes(self.stock, &parents);
        if let Some(last) = routes
            .iter()
            .flat_map(Route::last_links)
            .min_by_key(|link| link.pin)
        {
            return Verdict::Packed(Packing {
                placements: self.placements(last),
                is_earliest: self.is_exhaustive,
            });
        }
        let follow = |share| Layer::follow(self.stock, self.toward, share, spare_bytes / threads);
        match map_in_parallel(&shares(&routes, threads), follow)
            .into_iter()
            .collect::<Option<Vec<_>>>()
        {
            Some(layers) => layers.into_iter().for_each(|layer| self.append(layer)),
            None => self.is_exhaustive = false,
        }
        if self.is_over() && self.is_exhaustive {
            Verdict::Impossible
        } else {
            Verdict::Undecided
        }
    }

    fn append(&mut self, mut layer: Layer<W>) {
        for node in layer.groups.iter_mut().flat_map(|group| &mut group.nodes) {
            node.link += self.trail.len() as u32;
        }
        self.groups.append(&mut layer.groups);
        self.trail.append(&mut layer.links);
        self.work += layer.work;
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
