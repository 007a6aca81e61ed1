//! 01-edu's dealer: a random walk in a small box, on Go's generator.

use grid_core::{Piece, Point, Size};

/// In the order in which the engine lists a cell's neighbours.
const STEPS: [Point; 8] = [
    Point::new(1, 0),
    Point::new(-1, 0),
    Point::new(0, -1),
    Point::new(1, 1),
    Point::new(-1, -1),
    Point::new(0, 1),
    Point::new(-1, 1),
    Point::new(1, -1),
];
const MOST_CELLS: usize = 12;

/// `draw` gives a number below its argument, or 0 for 0.
pub fn deal(board: Size, mut draw: impl FnMut(usize) -> usize) -> Piece {
    let mut size = Size::new(1 + draw(board.rows / 5), 1 + draw(board.cols / 5));
    if size.area() == 1 {
        draw(1);
        size.rows = 2;
    }
    let count = 2 + draw(size.area().min(MOST_CELLS + 1) - 2);
    // The walk starts on a cell that it does not fill, though it may come back and do so.
    let start = Point::new(draw(size.rows - 1) as i32, draw(size.cols - 1) as i32);
    let (mut path, mut cells) = (vec![start], Vec::with_capacity(count));
    while let Some(&here) = path.last().filter(|_| cells.len() < count) {
        let neighbours = STEPS.into_iter().map(|step| here + step);
        let mut empty = neighbours.filter(|cell| size.contains(*cell) && !cells.contains(cell));
        match empty.nth(draw(empty.clone().count())) {
            Some(next) => {
                cells.push(next);
                path.push(next);
            }
            None => drop(path.pop()),
        }
    }
    Piece::new(size, cells).expect("the walk stays in the box")
}

/// Go seeds its generator with the powers of `MULTIPLIER` modulo `PRIME`.
const PRIME: u64 = (1 << 31) - 1;
const MULTIPLIER: u64 = 48_271;
const SEED_FOR_ZERO: u64 = 89_482_311;

/// One word of the generator's state, as a function of the seed.
struct Word {
    factor: u64,
    mask: u64,
}

/// Each output is the sum of two words. No seed needs a third output for a limit up to 2000.
const OUTPUTS: [[Word; 2]; 2] = [
    [
        Word::new(333, 0xbfb2_f4d9_68b7_59c3),
        Word::new(606, 0x39a0_0a3a_31c0_25c6),
    ],
    [
        Word::new(332, 0x3b7f_c3ad_0d1c_d36b),
        Word::new(605, 0x7e57_a19b_735e_f03b),
    ],
];

impl Word {
    /// `mask` is the entry at `index` in the generator's table.
    const fn new(index: u32, mask: u64) -> Self {
        let (mut factor, mut steps) = (1, 21 + 3 * index);
        while steps > 0 {
            factor = factor * MULTIPLIER % PRIME;
            steps -= 1;
        }
        Self { factor, mask }
    }

    fn of(&self, seed: u64) -> u64 {
        let high = seed * self.factor % PRIME;
        let middle = high * MULTIPLIER % PRIME;
        let low = middle * MULTIPLIER % PRIME;
        high << 40 ^ middle << 20 ^ low ^ self.mask
    }
}

/// The engine seeds its generator afresh for every draw, from this counter.
#[derive(Clone, Debug)]
pub struct Counter(pub i64);

impl Counter {
    pub fn below(&mut self, limit: usize) -> usize {
        const RANGE: usize = 1 << 31;
        if limit == 0 {
            return 0;
        }
        let seed = match self.0.rem_euclid(PRIME as i64) {
            0 => SEED_FOR_ZERO,
            seed => seed as u64,
        };
        self.0 = self.0.wrapping_add(1);
        let output =
            |[a, b]: &[Word; 2]| (a.of(seed).wrapping_add(b.of(seed)) >> 32) as usize % RANGE;
        match output(&OUTPUTS[0]) {
            fair if fair < RANGE - RANGE % limit => fair % limit,
            _ => output(&OUTPUTS[1]) % limit,
        }
    }
}
