//! What the evaluation knows about a position: who gets to the open cells first, and by how much.

use grid_core::Bitboard;
use grid_core::Step::{self, AlongRow, Sides, SidesAndCorners};

use super::field::Field;

/// Leads of this many steps or more are not told apart.
const LEADS: usize = 4;
const PER_RACE: usize = 2 * LEADS - 1;

/// No one way of stepping is how pieces move, so there is a race for each of four. The first cannot
/// slip through a diagonal gap, the second does so freely, and the last is quick along rows, as
/// pieces are on a wide board.
const RACES: [[Step; 2]; 4] = [
    [Sides, Sides],
    [SidesAndCorners, SidesAndCorners],
    [SidesAndCorners, Sides],
    [SidesAndCorners, AlongRow],
];

pub(super) const FEATURES: usize = RACES.len() * PER_RACE + 4;

/// Counts of cells: seven for each race, then the bank, the open cells, and the open cells that
/// touch me and that touch the enemy.
pub(super) type Features = [f32; FEATURES];

/// The features of `field`.
#[inline(always)]
pub(super) fn features<B: Bitboard>(field: &Field<B>, passes: &mut u64) -> Features {
    let mut features = [0.0; FEATURES];
    let (races, rest) = features.split_at_mut(RACES.len() * PER_RACE);
    for (counts, steps) in races.as_chunks_mut().0.iter_mut().zip(&RACES) {
        *counts = race(field, steps, passes);
    }
    rest[0] = field.bank as f32;
    // Large counts are scaled down to the size of the others, which makes them all learn alike.
    rest[1] = field.open.count() as f32 / 4.0;
    rest[2] = (field.mine.spread(SidesAndCorners, &field.open) & &field.open).count() as f32;
    rest[3] = (field.theirs.spread(SidesAndCorners, &field.open) & &field.open).count() as f32;
    features
}

/// Both sides spread through the open cells, by each of `steps` in turn. Gives the cells that I
/// reach 1, 2 and 3 steps before the enemy, the same for the enemy, and my surplus of longer leads.
#[inline(always)]
fn race<B: Bitboard>(field: &Field<B>, steps: &[Step; 2], passes: &mut u64) -> [f32; PER_RACE] {
    let mut race = Race::new(field);
    let mut reached = field.mine.clone() | &field.theirs;
    loop {
        race.advance(steps[0], &field.open);
        *passes += 12;
        let farther = race.mine.clone() | &race.theirs;
        race.advance(steps[1], &field.open);
        // Once neither side has found a new cell for three steps, every lead is known.
        if race.mine.clone() | &race.theirs == reached {
            break;
        }
        reached = farther;
    }
    let [[m1, m2, m3, m4], [t1, t2, t3, t4]] = race.counts(&field.open);
    [
        m1 - m2,
        m2 - m3,
        m3 - m4,
        t1 - t2,
        t2 - t3,
        t3 - t4,
        (m4 - t4) / 4.0,
    ]
}

/// A race under way. It is few boards, so that most of it stays in registers.
struct Race<B> {
    mine: B,
    theirs: B,
    /// The cells that I reached first.
    won: B,
    /// The cells that just one side has had for more than 0 steps, more than 1, and so on.
    led: [B; LEADS],
}

impl<B: Bitboard> Race<B> {
    #[inline(always)]
    fn new(field: &Field<B>) -> Self {
        let none = field.open.cleared();
        Self {
            mine: field.mine.clone(),
            theirs: field.theirs.clone(),
            won: none.clone(),
            led: [none.clone(), none.clone(), none.clone(), none],
        }
    }

    #[inline(always)]
    fn advance(&mut self, step: Step, open: &B) {
        self.mine = self.mine.spread(step, open);
        self.theirs = self.theirs.spread(step, open);
        self.won.add_difference(&self.mine, &self.theirs);
        let shared = self.mine.clone() & &self.theirs;
        let [one, two, three, four] = &mut self.led;
        four.add_difference(three, &shared);
        three.add_difference(two, &shared);
        two.add_difference(one, &shared);
        one.add_difference(&(self.mine.clone() | &self.theirs), &shared);
    }

    /// For each side, the open cells that it led by more than 0 steps, more than 1, and so on.
    #[inline(always)]
    fn counts(&self, open: &B) -> [[f32; LEADS]; 2] {
        let mut counts = [[0.0; LEADS]; 2];
        let sides = [open.clone() & &self.won, open.clone() - &self.won];
        for (counts, side) in counts.iter_mut().zip(&sides) {
            for (count, led) in counts.iter_mut().zip(&self.led) {
                *count = (led.clone() & side).count() as f32;
            }
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use grid_core::{Grid, Point, Size};

    use super::*;
    use crate::hard::samples;

    /// The turn on which `held` reaches each open cell, found cell by cell.
    fn arrivals(held: &Grid, open: &Grid, steps: [Step; 2]) -> BTreeMap<Point, usize> {
        let mut turns: BTreeMap<Point, usize> = held.points().map(|cell| (cell, 0)).collect();
        let mut last_find = 0;
        for turn in 1.. {
            let offsets = Size::new(3, 3)
                .points()
                .map(|point| point - Point::new(1, 1));
            let offsets = offsets.filter(|offset| match steps[(turn - 1) % 2] {
                AlongRow => offset.row == 0,
                Sides => offset.row == 0 || offset.col == 0,
                SidesAndCorners => true,
            });
            let is_next = |cell: &Point| {
                !turns.contains_key(cell)
                    && offsets
                        .clone()
                        .any(|offset| turns.contains_key(&(*cell + offset)))
            };
            for cell in open.points().filter(is_next).collect::<Vec<_>>() {
                turns.insert(cell, turn);
                last_find = turn;
            }
            if turn > last_find + 2 {
                break;
            }
        }
        turns
    }

    #[test]
    fn races_count_what_a_plain_search_counts() {
        for field in samples::fields(Size::new(9, 13), 30) {
            for steps in RACES {
                let sides =
                    [&field.mine, &field.theirs].map(|held| arrivals(held, &field.open, steps));
                let ahead = |side: usize, lead: usize| {
                    let turn = |side: usize, cell| sides[side].get(&cell).copied().unwrap_or(1000);
                    field
                        .open
                        .points()
                        .filter(|&cell| turn(side, cell) + lead <= turn(1 - side, cell))
                        .count() as f32
                };
                let exactly = |side, lead| ahead(side, lead) - ahead(side, lead + 1);
                let expected = [
                    exactly(0, 1),
                    exactly(0, 2),
                    exactly(0, 3),
                    exactly(1, 1),
                    exactly(1, 2),
                    exactly(1, 3),
                    (ahead(0, 4) - ahead(1, 4)) / 4.0,
                ];
                assert_eq!(race(&field, &steps, &mut 0), expected, "{steps:?}");
            }
        }
    }
}
