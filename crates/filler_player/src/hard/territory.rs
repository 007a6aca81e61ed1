//! Who is nearer to each probe.

use grid_core::Point;

use super::probes::{Block, CERTAIN, LANES, MOST_BLOCKS, Probes};

/// What a side gets for a probe that is wholly its own. A tied probe gives each side half.
pub(super) const WHOLE: u8 = 2 * CERTAIN;
const _: () = assert!(
    WHOLE as usize * MOST_BLOCKS <= u8::MAX as usize,
    "shares add up in bytes"
);

/// Each side's distance to every probe. Sides are 0 for me and 1 for the enemy.
#[derive(Clone)]
pub(super) struct Territory {
    nearest: [Vec<Block>; 2],
}

impl Territory {
    /// The territory before either side has a cell.
    pub fn new(probes: &Probes) -> Self {
        let far = vec![Block([u8::MAX - CERTAIN; LANES]); probes.blocks()];
        Self {
            nearest: [far.clone(), far],
        }
    }

    #[inline(always)]
    pub fn reset_to(&mut self, other: &Self) {
        self.nearest[0].copy_from_slice(&other.nearest[0]);
        self.nearest[1].copy_from_slice(&other.nearest[1]);
    }

    /// Gives `cell` to `side`.
    #[inline(always)]
    pub fn take(&mut self, side: usize, cell: Point, probes: &mut Probes) {
        let start = probes.locate(cell);
        for (nearest, distances) in self.nearest[side].iter_mut().zip(probes.distances(start)) {
            *nearest = nearer(*nearest, distances);
        }
    }

    /// The sum of `side`'s shares of the probes, were it also to hold the cells located at `starts`.
    #[inline(always)]
    pub fn share(&self, side: usize, starts: &[usize], probes: &Probes) -> u32 {
        let mut sums = [0_u8; LANES];
        for (index, (own, other)) in self.nearest[side]
            .iter()
            .zip(&self.nearest[1 - side])
            .enumerate()
        {
            let mut own = *own;
            for &start in starts {
                own = nearer(own, &probes.distances(start)[index]);
            }
            for lane in 0..LANES {
                let share = other.0[lane]
                    .wrapping_add(CERTAIN)
                    .saturating_sub(own.0[lane])
                    .min(WHOLE);
                sums[lane] = sums[lane].wrapping_add(share);
            }
        }
        sums.iter().map(|&sum| u32::from(sum)).sum()
    }

    /// How far my share is ahead of the enemy's.
    #[inline(always)]
    pub fn lead(&self, probes: &Probes) -> i32 {
        let total = probes.blocks() * LANES * usize::from(WHOLE);
        2 * self.share(0, &[], probes) as i32 - total as i32
    }
}

#[inline(always)]
fn nearer(mut a: Block, b: &Block) -> Block {
    for lane in 0..LANES {
        a.0[lane] = a.0[lane].min(b.0[lane]);
    }
    a
}
