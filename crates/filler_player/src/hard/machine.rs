//! Chooses the kind of board and the vector instructions that a search runs on.

use fearless_simd::{Fallback, Level, Simd};
use grid_core::{Bitboard, Grid, Size};

use super::field::Field;
use super::vector_grid::{MediumGrid, SmallGrid};
use crate::position::Position;

const SMALL: Size = SmallGrid::<Fallback>::SIZE;
const MEDIUM: Size = MediumGrid::<Fallback>::SIZE;

/// One kind of board, on one instruction set.
pub(super) struct Machine<S, B> {
    /// Code gains its instructions by being inlined into a call of `vectorize`.
    pub simd: S,
    pub empty: B,
    /// The work of one pass over a board.
    pub pass_work: u64,
}

impl<S: Simd, B: Bitboard> Machine<S, B> {
    /// Work depends on the map's `size` alone, so that a game replays on any processor.
    pub fn new(simd: S, empty: B, size: Size) -> Self {
        let pass_work = if SMALL.holds(size) {
            2
        } else if MEDIUM.holds(size) {
            4
        } else {
            30 + (size.rows * size.cols.div_ceil(64)) as u64 / 3
        };
        Self {
            simd,
            empty,
            pass_work,
        }
    }

    /// `position` as the contest sees it.
    pub fn field(&self, position: Position) -> Field<B> {
        let [free, mine, theirs] =
            [position.free, position.mine, position.theirs].map(|cells| self.load(cells));
        self.simd.vectorize(
            #[inline(always)]
            || Field::new(free, mine, theirs),
        )
    }

    /// The same cells on this kind of board.
    pub fn load(&self, cells: &Grid) -> B {
        self.simd.vectorize(
            #[inline(always)]
            || self.empty.clone().with(cells.points()),
        )
    }
}

/// Something that can be done on any machine, with the same result.
pub(super) trait Task {
    type Output;

    fn run<S: Simd, B: Bitboard>(self, machine: &Machine<S, B>) -> Self::Output;
}

/// Runs `task` on the fastest machine that has room for a board of `size`.
///
/// Each machine is compiled apart, so older instruction sets get just the one that takes any size.
pub(super) fn run<T: Task>(size: Size, task: T) -> T::Output {
    let level = Level::new();
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = level.as_avx512() {
        return run_with_vectors(simd, size, task);
    } else if let Some(simd) = level.as_avx2() {
        return run_with_vectors(simd, size, task);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(simd) = level.as_neon() {
        return run_with_vectors(simd, size, task);
    }
    task.run(&Machine::new(Fallback::new(), Grid::empty(size), size))
}

fn run_with_vectors<S: Simd, T: Task>(simd: S, size: Size, task: T) -> T::Output {
    if SMALL.holds(size) {
        task.run(&Machine::new(simd, SmallGrid::empty(simd), size))
    } else if MEDIUM.holds(size) {
        task.run(&Machine::new(simd, MediumGrid::empty(simd), size))
    } else {
        task.run(&Machine::new(simd, Grid::empty(size), size))
    }
}

#[cfg(test)]
mod tests {
    use grid_core::Piece;

    use super::*;
    use crate::hard::judge::Judge;
    use crate::hard::policy::Policy;
    use crate::hard::samples;

    /// Plays a few moves, and gives the judge's lead after each.
    struct Leads<'a>(&'a Field<Grid>);

    impl Task for Leads<'_> {
        type Output = Vec<f32>;

        fn run<S: Simd, B: Bitboard>(self, machine: &Machine<S, B>) -> Vec<f32> {
            let Field {
                free, mine, theirs, ..
            } = self.0;
            let mut field = machine.field(Position { free, mine, theirs });
            let (judge, mut policy) = (Judge::for_board(free.size()), Policy::new(machine));
            let mut leads = Vec::new();
            for picture in ["XX", "X X", ".X X.", "..X XXX X..", "X.. .XX"] {
                let (next, lead) =
                    policy.judged_move(&judge, &field, &Piece::from_picture(picture), 3);
                field = next.flipped();
                leads.push(lead);
            }
            leads
        }
    }

    #[test]
    fn every_machine_plays_like_the_plain_one() {
        for (rows, cols) in [(15, 17), (16, 32), (24, 40), (32, 64), (9, 130)] {
            let size = Size::new(rows, cols);
            let plain = Machine::new(Fallback::new(), Grid::empty(size), size);
            for field in samples::fields(size, 8) {
                let expected = Leads(&field).run(&plain);
                assert_eq!(run(size, Leads(&field)), expected, "{size:?}");
                #[cfg(target_arch = "x86_64")]
                if let Some(simd) = Level::new().as_avx2() {
                    assert_eq!(
                        run_with_vectors(simd, size, Leads(&field)),
                        expected,
                        "{size:?}"
                    );
                }
            }
        }
    }
}
