//! A quick measure of a move: how many more open cells it makes me the nearest to.

use grid_core::{Bitboard, Step};

use super::field::Field;

/// Bounds the memory that a long maze takes. Cells farther than this count as the enemy's.
const MOST_PAIRS: usize = 200;

/// The Voronoi partition of one position, kept step by step so that each move need only spread its
/// own cells, and only while they are ahead of everything else.
pub(super) struct Gains<B> {
    /// The open cells that nobody has reached after each pair of steps: one with corners, one without.
    unreached: Vec<[B; 2]>,
    /// The open cells that I do not reach first. The enemy moves next, so it gets the ties.
    not_mine: B,
    /// How many more open cells I reach first than the enemy does.
    lead: i32,
}

impl<B: Bitboard> Gains<B> {
    pub fn new(empty: &B) -> Self {
        Self {
            unreached: Vec::new(),
            not_mine: empty.clone(),
            lead: 0,
        }
    }

    /// Partitions `field`.
    #[inline(always)]
    pub fn survey(&mut self, field: &Field<B>, passes: &mut u64) {
        self.unreached.clear();
        let (mut mine, mut theirs, mut left) =
            (field.mine.clone(), field.theirs.clone(), field.open.clone());
        while !left.is_empty() && self.unreached.len() < MOST_PAIRS {
            let first = claim(Step::SidesAndCorners, &mut theirs, &mut mine, &mut left);
            let second = claim(Step::Sides, &mut theirs, &mut mine, &mut left);
            self.unreached.push([first, second]);
            *passes += 8;
        }
        self.not_mine = field.open.clone() - mine;
        self.lead = field.open.count() as i32 - 2 * self.not_mine.count() as i32;
    }

    /// The open cells that I do not reach first.
    pub fn not_mine(&self) -> &B {
        &self.not_mine
    }

    /// My lead in open cells.
    pub fn lead(&self) -> i32 {
        self.lead
    }

    /// The cells that become mine if I take `cells`. It leaves out those that I would get only by
    /// blocking the enemy's way to a tie.
    #[inline(always)]
    pub fn gain(&self, mut cells: B, passes: &mut u64) -> u32 {
        for [first, second] in &self.unreached {
            let farther = cells
                .spread(Step::SidesAndCorners, first)
                .spread(Step::Sides, second);
            *passes += 3;
            if farther == cells {
                break;
            }
            cells = farther;
        }
        *passes += 6;
        (cells & &self.not_mine).count() as u32
    }
}

/// Lets `first` and then `second` take what is `left` within one step, and returns what remains.
#[inline(always)]
fn claim<B: Bitboard>(step: Step, first: &mut B, second: &mut B, left: &mut B) -> B {
    *first = first.spread(step, left);
    *left -= &*first;
    *second = second.spread(step, left);
    *left -= &*second;
    left.clone()
}

#[cfg(test)]
mod tests {
    use grid_core::Size;

    use super::*;
    use crate::hard::samples;

    #[test]
    fn a_gain_is_never_more_than_a_fresh_partition_shows_and_seldom_less() {
        let (mut exact, mut tried) = (0, 0);
        for field in samples::fields(Size::new(9, 13), 30) {
            let (mut before, mut after) = (Gains::new(&field.open), Gains::new(&field.open));
            before.survey(&field, &mut 0);
            for cell in field.open.points() {
                let taken = field.open.cleared().with([cell]);
                let next = Field {
                    mine: &field.mine | &taken,
                    open: &field.open - &taken,
                    ..field.clone()
                };
                after.survey(&next, &mut 0);
                let (quick, fresh) = (
                    before.gain(taken, &mut 0) as usize,
                    before.not_mine.count() - after.not_mine.count(),
                );
                assert!(quick <= fresh, "{quick} against {fresh} at {cell:?}");
                exact += usize::from(quick == fresh);
                tried += 1;
            }
        }
        assert!(exact * 4 > tried * 3, "{exact} of {tried}");
    }
}
