//! What the ownership network is shown of a position.

use filler_rules::wire::Dialect;
use grid_core::Step::{self, AlongRow, Sides, SidesAndCorners};
use grid_core::{Bitboard, Grid, Point, Size};
use neural::Picture;

use crate::hard::field::Field;

/// For each of these races, a cell knows when either side reaches it, and who leads by how much.
const RACES: [[Step; 2]; 3] = [
    [SidesAndCorners, SidesAndCorners],
    [Sides, Sides],
    [SidesAndCorners, AlongRow],
];
/// Leads longer than this are not told apart, and nor are arrivals later than that.
const LONGEST_LEAD: i32 = 12;
const LATEST_TURN: u8 = 14;
const NEVER: u8 = u8::MAX;
const LEADS: usize = 2 * LONGEST_LEAD as usize + 1;
const TURNS: usize = LATEST_TURN as usize + 2;
const PER_RACE: usize = LEADS + 2 * TURNS;
/// It also knows which of its eight neighbours are mine, the enemy's or a wall.
pub const INPUTS: usize = RACES.len() * PER_RACE + 8 * 3;

/// A piece's box is up to a fifth of the board's side. Longer boxes than this are not told apart.
const LONGEST_BOX: usize = 8;
/// One that always holds, and one for each length that each side of each school's boxes reaches.
pub const CONTEXTS: usize = 1 + 4 * LONGEST_BOX;

/// Makes pictures of the positions of one game.
pub struct Painter {
    size: Size,
    contexts: Vec<usize>,
    /// For each open cell of the board, its rank in the picture.
    ranks: Vec<usize>,
}

impl Painter {
    pub fn new(dialect: Dialect, size: Size) -> Self {
        let (school, sides) = match dialect {
            Dialect::Plateau => (0, [size.rows - 1, size.cols - 1]),
            Dialect::Anfield => (2, [size.rows, size.cols]),
        };
        let mut contexts = vec![0];
        for (axis, side) in (school..).zip(sides) {
            let lengths = 0..(side / 5).clamp(1, LONGEST_BOX);
            contexts.extend(lengths.map(|length| 1 + axis * LONGEST_BOX + length));
        }
        Self {
            size,
            contexts,
            ranks: vec![0; size.area()],
        }
    }

    pub fn paint(&mut self, field: &Field<Grid>, picture: &mut Picture) {
        let Size { rows, cols } = self.size;
        let cells = field.open.points().enumerate().map(|(rank, cell)| {
            self.ranks[cell.row as usize * cols + cell.col as usize] = rank;
            [cell.row as usize, cell.col as usize]
        });
        picture.reset([rows, cols], cells);
        for &context in &self.contexts {
            picture.add_context(context);
        }
        for (race, &steps) in RACES.iter().enumerate() {
            let mine = self.arrivals(&field.mine, &field.open, steps);
            let theirs = self.arrivals(&field.theirs, &field.open, steps);
            add_race(picture, race * PER_RACE, &mine, &theirs);
        }
        self.add_neighbours(field, picture);
    }

    /// The turn on which `held` reaches each open cell, by each of `steps` in turn.
    fn arrivals(&self, held: &Grid, open: &Grid, steps: [Step; 2]) -> Vec<u8> {
        let mut turns = vec![NEVER; open.count()];
        let (mut reached, mut last_find) = (held.clone(), 0);
        for turn in 0..NEVER {
            let farther = reached.spread(steps[usize::from(turn % 2)], open);
            if farther != reached {
                for cell in (farther.clone() - &reached).points() {
                    turns[self.rank(cell)] = turn;
                }
                (reached, last_find) = (farther, turn);
            } else if turn - last_find >= 2 {
                break;
            }
        }
        turns
    }

    fn add_neighbours(&self, field: &Field<Grid>, picture: &mut Picture) {
        let mut input = RACES.len() * PER_RACE;
        let offsets = (Size::new(3, 3).points()).map(|point| point - Point::new(1, 1));
        for offset in offsets.filter(|&offset| offset != Point::new(0, 0)) {
            let mine = field.mine.shifted(offset) & &field.open;
            let theirs = field.theirs.shifted(offset) & &field.open;
            let walled = field.open.clone() - &mine - &theirs - field.open.shifted(offset);
            for cells in [mine, theirs, walled] {
                for cell in cells.points() {
                    picture.add_input(self.rank(cell), input);
                }
                input += 1;
            }
        }
    }

    fn rank(&self, cell: Point) -> usize {
        self.ranks[cell.row as usize * self.size.cols + cell.col as usize]
    }
}

/// The race's inputs are numbered from `first`.
fn add_race(picture: &mut Picture, first: usize, mine: &[u8], theirs: &[u8]) {
    let class = |turn: u8| usize::from(turn.min(LATEST_TURN)) + usize::from(turn == NEVER);
    for (rank, (&mine, &theirs)) in mine.iter().zip(theirs).enumerate() {
        let lead = (i32::from(theirs) - i32::from(mine)).clamp(-LONGEST_LEAD, LONGEST_LEAD);
        picture.add_input(rank, first + (lead + LONGEST_LEAD) as usize);
        picture.add_input(rank, first + LEADS + class(mine));
        picture.add_input(rank, first + LEADS + TURNS + class(theirs));
    }
}
