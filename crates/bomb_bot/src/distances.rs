//! How many ticks it takes to walk, or to dig, from each cell to a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bomb_rules::{FUSE, Field};
use grid_core::{Bitboard, Direction, Point, Size};

/// A stone takes a bomb's whole fuse, and the walk back to it.
pub(crate) const TICKS_PER_STONE: u32 = FUSE as u32 + 1;

/// Ticks from each cell to the nearest goal, ignoring bombs and players.
pub(crate) struct Distances {
    size: Size,
    ticks: Vec<u32>,
}

impl Distances {
    /// The distances through floor and stones.
    pub fn digging(field: &Field, goals: impl IntoIterator<Item = Point>) -> Self {
        let size = field.floor().size();
        let mut distances = Self {
            size,
            ticks: vec![u32::MAX; size.area()],
        };
        let mut queue: BinaryHeap<_> = goals.into_iter().map(|goal| Reverse((0, goal))).collect();
        while let Some(Reverse((ticks, cell))) = queue.pop() {
            let is_stone = field.stones().contains(cell);
            if distances.get(cell).is_some() || !(is_stone || field.floor().contains(cell)) {
                continue;
            }
            let ticks = ticks + if is_stone { TICKS_PER_STONE } else { 0 };
            distances.set(cell, ticks);
            let unseen = Direction::ALL.map(|direction| cell + direction).into_iter();
            let unseen = unseen.filter(|&next| distances.get(next).is_none());
            queue.extend(unseen.map(|next| Reverse((ticks + 1, next))));
        }
        distances
    }

    /// The ticks from `cell`, with those for its own stone, if a goal can be reached from there.
    pub fn get(&self, cell: Point) -> Option<u32> {
        let ticks = self.ticks[self.size.index_of(cell)?];
        (ticks != u32::MAX).then_some(ticks)
    }

    fn set(&mut self, cell: Point, ticks: u32) {
        let index = self
            .size
            .index_of(cell)
            .expect("floor and stones are on the map");
        self.ticks[index] = ticks;
    }
}
