//! Decides whether a position can be packed.
//!
//! No one search suits every puzzle: the direction of a sweep alone can change its cost a
//! hundredfold. So several take turns, with doubling budgets, until one has the answer. Budgets
//! count positions and not time, so that a run is the same on every machine.

use grid_core::Direction;

use super::dive::{DeadEnds, dive};
use super::position::Position;
use super::stock::Stock;
use super::sweep::Sweep;
use super::{Packing, Verdict, memory};

/// The positions that the first dive may search, and then the sweeps.
const FIRST_BUDGET: usize = 2000;
/// A beam's width times its steps is the sweeps' budget divided by this.
const BEAM_DIVISOR: usize = 10;

pub(super) fn pack<const W: usize>(
    stock: &Stock<W>,
    position: Position<W>,
    dead_ends: &mut DeadEnds<W>,
) -> Option<Packing> {
    let mut race = None;
    let mut budget = FIRST_BUDGET;
    loop {
        let fuel = (budget / dive_divisor(position)).max(FIRST_BUDGET);
        let verdict = dive(stock, position, dead_ends, fuel).or_else(|| {
            race.get_or_insert_with(|| Race::new(stock, position))
                .run(budget)
        });
        match verdict {
            Verdict::Packed(packing) => return Some(packing),
            Verdict::Impossible => return None,
            Verdict::Undecided => budget = budget.saturating_mul(2),
        }
    }
}

/// Later dives get the sweeps' budget divided by this. Without holes to choose, few positions
/// dominate others, and the dive is often the better search.
fn dive_divisor<const W: usize>(position: Position<W>) -> usize {
    if position.holes() <= Some(1) { 3 } else { 25 }
}

/// A sweep in each direction.
struct Race<'a, const W: usize> {
    stock: &'a Stock<W>,
    start: Position<W>,
    sweeps: Vec<Sweep<'a, W>>,
    /// The budgets so far. A step may overrun one, and the next makes up for it.
    allowed: usize,
    beams: usize,
}

impl<'a, const W: usize> Race<'a, W> {
    fn new(stock: &'a Stock<W>, start: Position<W>) -> Self {
        let sweeps = Direction::ALL.map(|toward| Sweep::new(stock, start, toward));
        Self {
            stock,
            start,
            sweeps: sweeps.into(),
            allowed: 0,
            beams: 0,
        }
    }

    fn run(&mut self, budget: usize) -> Verdict {
        self.run_sweeps(budget).or_else(|| self.run_beam(budget))
    }

    /// Steps whichever sweep looks nearest its end.
    fn run_sweeps(&mut self, budget: usize) -> Verdict {
        self.allowed = self.allowed.saturating_add(budget);
        while self.sweeps.iter().map(Sweep::work).sum::<usize>() < self.allowed {
            let spare_bytes = self.spare_bytes();
            let running = self.sweeps.iter_mut().filter(|sweep| !sweep.is_over());
            let Some(sweep) = running.min_by_key(|sweep| outlook(sweep)) else {
                break;
            };
            match sweep.step(spare_bytes) {
                Verdict::Undecided => {}
                verdict => return verdict,
            }
        }
        Verdict::Undecided
    }

    /// Each beam goes another way. A packing that leaves its holes early in one direction, where
    /// a beam would drop it, leaves them late in another.
    fn run_beam(&mut self, budget: usize) -> Verdict {
        let toward = Direction::ALL[self.beams % Direction::ALL.len()];
        self.beams += 1;
        let mut beam = Sweep::new(self.stock, self.start, toward);
        let width = budget / BEAM_DIVISOR / self.start.left.count();
        let spare_bytes = self.spare_bytes();
        while !beam.is_over() {
            beam.narrow(width);
            match beam.step(spare_bytes.saturating_sub(beam.bytes())) {
                Verdict::Undecided => {}
                verdict => return verdict,
            }
        }
        Verdict::Undecided
    }

    fn spare_bytes(&self) -> usize {
        (memory::budget() / 5 * 4).saturating_sub(self.sweeps.iter().map(Sweep::bytes).sum())
    }
}

/// A guess at the work that a sweep has ahead. Sweeps widen for most of their way, so the steps
/// left weigh far more than the width.
fn outlook<const W: usize>(sweep: &Sweep<W>) -> u64 {
    sweep.width() as u64 * (sweep.steps_left() as u64).pow(5)
}
