//! How many ticks it takes to walk, or to dig, from each cell to a goal.

use std::collections::VecDeque;

use bitvec::bitvec;
use bomb_rules::{FUSE, Field};
use grid_core::{Bitboard, Direction, Grid, Point, Size};

/// A stone takes a bomb's whole fuse, and the walk back to it.
pub(crate) const TICKS_PER_STONE: u32 = FUSE as u32 + 1;

/// Ticks from each cell to the nearest goal, ignoring bombs and players.
pub(crate) struct Distances {
    size: Size,
    ticks: Vec<u32>,
    /// The cells that can reach a goal, nearest first.
    reached: Vec<Point>,
}

impl Distances {
    /// The distances over `floor` alone.
    pub fn walking(floor: &Grid, goals: impl IntoIterator<Item = Point>) -> Self {
        Self::new(floor, &floor.cleared(), goals)
    }

    /// The distances through floor and stones.
    pub fn digging(field: &Field, goals: impl IntoIterator<Item = Point>) -> Self {
        Self::new(field.floor(), field.stones(), goals)
    }

    /// Dijkstra's method. With only two costs, a queue for each stays sorted without a heap.
    fn new(floor: &Grid, stones: &Grid, goals: impl IntoIterator<Item = Point>) -> Self {
        let size = floor.size();
        let mut distances = Self {
            size,
            ticks: vec![u32::MAX; size.area()],
            reached: Vec::new(),
        };
        let mut is_queued = bitvec![0; size.area()];
        let mut queues = [VecDeque::new(), VecDeque::new()];
        let mut discover = |queues: &mut [VecDeque<_>; 2], cell, ticks| {
            let Some(index) = size.index_of(cell) else {
                return;
            };
            if is_queued.replace(index, true) {
                return;
            }
            if floor.contains(cell) {
                queues[0].push_back((ticks, cell));
            } else if stones.contains(cell) {
                queues[1].push_back((ticks + TICKS_PER_STONE, cell));
            }
        };
        goals
            .into_iter()
            .for_each(|goal| discover(&mut queues, goal, 0));
        while let Some((ticks, cell)) = pop_nearest(&mut queues) {
            let index = size
                .index_of(cell)
                .expect("floor and stones are on the map");
            distances.ticks[index] = ticks;
            distances.reached.push(cell);
            for direction in Direction::ALL {
                discover(&mut queues, cell + direction, ticks + 1);
            }
        }
        distances
    }

    /// The ticks from `cell`, with those for its own stone, if a goal can be reached from there.
    pub fn get(&self, cell: Point) -> Option<u32> {
        let ticks = self.ticks[self.size.index_of(cell)?];
        (ticks != u32::MAX).then_some(ticks)
    }

    /// Each cell that can reach a goal with its ticks, nearest first.
    pub fn nearest_first(&self) -> impl Iterator<Item = (Point, u32)> {
        self.reached
            .iter()
            .filter_map(|&cell| Some((cell, self.get(cell)?)))
    }
}

fn pop_nearest(queues: &mut [VecDeque<(u32, Point)>; 2]) -> Option<(u32, Point)> {
    let front_ticks =
        |queue: &&mut VecDeque<(u32, Point)>| queue.front().map_or(u32::MAX, |&(ticks, _)| ticks);
    queues.iter_mut().min_by_key(front_ticks)?.pop_front()
}
