//! What the evaluation knows about a position: who gets to the open cells first, and by how much.

use grid_core::Bitboard;
use grid_core::Step::{self, AlongRow, Sides, SidesAndCorners};

use super::field::Field;
use super::weights::DOUBT;

/// Leads of this many steps or more are not told apart.
const LEADS: usize = 4;
const PER_RACE: usize = 2 * LEADS;

/// No one way of stepping is how pieces move, so there is a race for each of six. Corners slip
/// through a diagonal gap and sides do not, and steps along a row suit the pieces of a wide board.
const RACES: [[Step; 2]; 6] = [
    [SidesAndCorners, Sides],
    [SidesAndCorners, AlongRow],
    [Sides, SidesAndCorners],
    [AlongRow, SidesAndCorners],
    [SidesAndCorners, SidesAndCorners],
    [Sides, Sides],
];

const IN_RACES: usize = RACES.len() * PER_RACE;
pub(super) const FEATURES: usize = IN_RACES + 5;

/// Counts of open cells: eight for each race, then all of them, then those that touch me and the
/// enemy at all, and by a side.
pub(super) type Features = [f32; FEATURES];

/// The weights that count each cell for whoever is nearer, averaged over the races and leads.
pub(super) fn plain_count() -> Features {
    let share = 2.0 / IN_RACES as f32;
    std::array::from_fn(|index| match index {
        IN_RACES.. => 0.0,
        _ => [share, -share][index % 2],
    })
}

/// The features of `field`.
#[inline(always)]
pub(super) fn features<B: Bitboard>(field: &Field<B>, passes: &mut u64) -> Features {
    let mut features = [0.0; FEATURES];
    let (races, rest) = features.split_at_mut(IN_RACES);
    for (counts, steps) in races.as_chunks_mut().0.iter_mut().zip(&RACES) {
        *counts = race(field, steps, passes);
    }
    rest[0] = field.open.count() as f32;
    for (counts, step) in rest[1..].chunks_mut(2).zip([SidesAndCorners, Sides]) {
        for (count, held) in counts.iter_mut().zip([&field.mine, &field.theirs]) {
            *count = (held.spread(step, &field.open) & &field.open).count() as f32;
        }
    }
    features
}

/// How much of the contest is still to be decided: the cells for which the races are close, times
/// all the open ones that lie behind them.
pub(super) fn unsettled(features: &Features) -> f32 {
    let races = features.as_chunks::<PER_RACE>().0.iter();
    let safe: f32 = races.map(|[.., mine, theirs]| mine + theirs).sum();
    let open = features[IN_RACES];
    open * (open - safe / RACES.len() as f32)
}

/// The variance of the contest's result, for the chances that an analysis states. It falls as both
/// sides' walls get built.
pub(super) fn doubt(features: &Features) -> f32 {
    const LEAST_UNWALLED: f32 = 0.45;
    let [.., open, by_me, by_enemy, _, _] = *features;
    let unwalled = (1.0 - (by_me + by_enemy) / open.max(1.0)).max(LEAST_UNWALLED);
    DOUBT * unsettled(features) * unwalled.powi(4)
}

/// Both sides spread through the open cells, by each of `steps` in turn. Gives the cells that I
/// reach at least 1 step before the enemy, the same for the enemy, and so on for longer leads.
#[inline(always)]
fn race<B: Bitboard>(field: &Field<B>, steps: &[Step; 2], passes: &mut u64) -> [f32; PER_RACE] {
    let mut race = Race::new(field);
    let mut reached = field.mine.clone() | &field.theirs;
    loop {
        race.advance(steps[0], &field.open);
        *passes += 8;
        let farther = race.mine.clone() | &race.theirs;
        race.advance(steps[1], &field.open);
        // Once neither side has found a new cell for three steps, every lead is known.
        if race.mine.clone() | &race.theirs == reached {
            break;
        }
        reached = farther;
    }
    race.counts(&field.open)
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

    #[inline(always)]
    fn counts(&self, open: &B) -> [f32; PER_RACE] {
        let mut counts = [0.0; PER_RACE];
        let sides = [open.clone() & &self.won, open.clone() - &self.won];
        for (counts, led) in counts.chunks_mut(2).zip(&self.led) {
            for (count, side) in counts.iter_mut().zip(&sides) {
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
                let expected = std::array::from_fn(|index| ahead(index % 2, index / 2 + 1));
                assert_eq!(race(&field, &steps, &mut 0), expected, "{steps:?}");
            }
        }
    }
}
