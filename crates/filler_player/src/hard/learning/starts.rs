//! The boards on which training games start.

use grid_core::{Bitboard, Direction, Point, Size};
use rand::Rng;

use crate::hard::field::Field;

/// A board gets at most one clump of obstacles for each this many cells.
const CELLS_PER_CLUMP: usize = 25;
const LARGEST_CLUMP: usize = 9;

/// How far games stray from the map that was given.
#[derive(Clone, Copy)]
pub struct Variety {
    /// The share of games in which the players start on random cells.
    random_starts: f64,
    /// The share of those that also get random obstacles.
    obstacles: f64,
}

impl Variety {
    /// For a board whose size nearly always means one map.
    pub const FOR_ONE_MAP: Self = Self {
        random_starts: 0.25,
        obstacles: 0.0,
    };
    /// For weights that serve every board with the same pieces.
    pub const FOR_ANY_MAP: Self = Self {
        random_starts: 0.7,
        obstacles: 0.5,
    };
    /// For a board that has no starts of its own.
    pub(super) const FOR_NO_MAP: Self = Self {
        random_starts: 1.0,
        obstacles: 0.5,
    };

    pub(super) fn start<B: Bitboard>(
        self,
        map: &Field<B>,
        size: Size,
        rng: &mut impl Rng,
    ) -> Field<B> {
        if !rng.random_bool(self.random_starts) {
            return map.clone();
        }
        let mut floor = map.free.clone() | &map.mine | &map.theirs;
        let mut cells: Vec<Point> = floor.points().collect();
        let mut start = || {
            let index = rng.random_range(0..cells.len());
            floor.cleared().with([cells.swap_remove(index)])
        };
        let (mine, theirs) = (start(), start());
        if rng.random_bool(self.obstacles) {
            for _ in 0..rng.random_range(0..=size.area() / CELLS_PER_CLUMP) {
                block_clump(&mut floor, size, rng);
            }
        }
        Field::new(floor - &mine - &theirs, mine, theirs)
    }
}

/// Takes the cells of a short random walk out of `floor`.
fn block_clump(floor: &mut impl Bitboard, size: Size, rng: &mut impl Rng) {
    let [row, col] = [size.rows, size.cols].map(|side| rng.random_range(0..side as i32));
    let mut cell = Point::new(row, col);
    for _ in 0..rng.random_range(1..=LARGEST_CLUMP) {
        if size.contains(cell) {
            floor.remove(cell);
        }
        cell = cell + Direction::ALL[rng.random_range(0..Direction::ALL.len())];
    }
}
