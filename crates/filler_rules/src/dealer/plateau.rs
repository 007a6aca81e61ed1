//! École 42's dealer: a star and its neighbours in a random box, on Ruby's generator.

use grid_core::{Piece, Point, Size};
use rand_mt::Mt;

const DOWN: Point = Point::new(1, 0);
const RIGHT: Point = Point::new(0, 1);
const LEFT: Point = Point::new(0, -1);
const UP: Point = Point::new(-1, 0);
const SIDES: [Point; 4] = [DOWN, RIGHT, LEFT, UP];
const CORNERS: [Point; 4] = [
    Point::new(1, 1),
    Point::new(-1, 1),
    Point::new(1, -1),
    Point::new(-1, -1),
];

/// On a board with no side this long every box is a single cell, which cannot hold a piece.
const SHORTEST_LONG_SIDE: usize = 4;

pub fn has_pieces(board: Size) -> bool {
    board.rows.max(board.cols) >= SHORTEST_LONG_SIDE
}

/// Ruby's generator for `seed`.
pub fn twister(seed: u128) -> Mt {
    let length = (u128::BITS - seed.leading_zeros())
        .div_ceil(u32::BITS)
        .max(1);
    let key: Vec<u32> = (0..length)
        .map(|word| (seed >> (word * u32::BITS)) as u32)
        .collect();
    // Ruby takes a top word of 1 for a marker of its own, and drops it.
    match key.as_slice() {
        &[word] | &[word, 1] => Mt::new(word),
        [key @ .., 1] | key => Mt::new_with_key(key.iter().copied()),
    }
}

struct Dice<Words>(Words);

impl<Words: FnMut() -> u32> Dice<Words> {
    /// A number below `limit`, using up just the words that Ruby would.
    fn below(&mut self, limit: usize) -> usize {
        if limit == 0 {
            // Ruby makes a fraction of two words here, which then rounds down.
            (self.0)();
            (self.0)();
        }
        if limit <= 1 {
            return 0;
        }
        let mask = limit.next_power_of_two() - 1;
        loop {
            let number = (self.0)() as usize & mask;
            if number < limit {
                return number;
            }
        }
    }

    fn cell_of(&mut self, size: Size) -> Point {
        Point::new(self.below(size.rows) as i32, self.below(size.cols) as i32)
    }

    /// Up to a fifth of each side of the board, but one time in a hundred up to nearly all of it.
    fn box_for(&mut self, board: Size) -> Size {
        let oversize = self.below(100) == 0;
        let mut side = |length: usize| {
            let percent = if oversize { self.below(100) } else { 20 };
            self.below((length - 1) * percent / 100) + 1
        };
        Size::new(side(board.rows), side(board.cols))
    }
}

/// A piece in the making. It is kept between deals for the sake of its memory.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    size: Size,
    is_star: Vec<bool>,
    stars: Vec<Point>,
}

impl Sketch {
    pub fn deal(&mut self, board: Size, words: impl FnMut() -> u32) -> Piece {
        let mut dice = Dice(words);
        loop {
            self.clear(dice.box_for(board));
            self.sprout(&mut dice);
            self.thicken(&mut dice);
            if self.stars.len() > 1 {
                let stars = self.stars.iter().copied();
                return Piece::new(self.size, stars).expect("every star is in the box");
            }
        }
    }

    fn clear(&mut self, size: Size) {
        self.size = size;
        self.is_star.clear();
        self.is_star.resize(size.area(), false);
        self.stars.clear();
    }

    /// Puts down a first star, and each of its neighbours one time in four.
    fn sprout(&mut self, dice: &mut Dice<impl FnMut() -> u32>) {
        let first = dice.cell_of(self.size);
        self.add(first);
        for step in SIDES.into_iter().chain(CORNERS) {
            if self.allows(first, step) && dice.below(4) == 1 {
                self.add(first + step);
            }
        }
    }

    /// Tries random cells, and keeps those that lie beside a star.
    fn thicken(&mut self, dice: &mut Dice<impl FnMut() -> u32>) {
        for _ in 0..=self.size.area() / 2 {
            let cell = dice.cell_of(self.size);
            if SIDES
                .iter()
                .any(|&step| self.allows(cell, step) && self.has(cell + step))
            {
                self.add(cell);
            }
        }
    }

    /// The original never steps up into the first row, or left into the first column.
    fn allows(&self, from: Point, step: Point) -> bool {
        let to = from + step;
        self.size.contains(to) && (step.row >= 0 || to.row > 0) && (step.col >= 0 || to.col > 0)
    }

    fn has(&self, cell: Point) -> bool {
        self.size
            .index_of(cell)
            .is_some_and(|index| self.is_star[index])
    }

    fn add(&mut self, cell: Point) {
        if let Some(index) = self
            .size
            .index_of(cell)
            .filter(|&index| !self.is_star[index])
        {
            self.is_star[index] = true;
            self.stars.push(cell);
        }
    }
}
