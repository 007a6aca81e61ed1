//! Chooses the kind of board and the vector instructions that a search runs on.

use fearless_simd::{Fallback, Level, Simd};
use filler_rules::Edges;
use grid_core::{Bitboard, Grid, Size};

use super::field::Field;
use super::vector_grid::{MediumGrid, SmallGrid};
use crate::position::Position;
use crate::torus::{Roll, Torus};

const SMALL: Size = SmallGrid::<Fallback>::SIZE;
pub(super) const MEDIUM: Size = MediumGrid::<Fallback>::SIZE;

/// One kind of board, on one instruction set.
pub(super) struct Machine<S, B> {
    /// Code gains its instructions by being inlined into a call of `vectorize`.
    pub simd: S,
    pub empty: B,
    /// The size of the map.
    pub size: Size,
    /// The work of one pass over a board.
    pub pass_work: u64,
}

impl<S: Simd, B: Bitboard> Machine<S, B> {
    /// Work depends on the map and its edges alone, so that a game replays on any processor.
    fn new(simd: S, empty: B, position: Position) -> Self {
        let size = position.size();
        let [flat, round] = if SMALL.holds(size) {
            [2, 3]
        } else if MEDIUM.holds(size) {
            [4, 6]
        } else {
            let flat = 30 + (size.rows * size.cols.div_ceil(64)) as u64 / 3;
            [flat, flat + (size.rows + size.cols) as u64]
        };
        let pass_work = match position.edges {
            Edges::Strict => flat,
            Edges::Wrap => round,
        };
        Self {
            simd,
            empty,
            size,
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

/// Runs `task` on the fastest machine that has room for the board of `position`, and its edges.
///
/// Each machine is compiled apart, which is slow, so only the common cases get every instruction set.
pub(super) fn run<T: Task>(position: Position, task: T) -> T::Output {
    let level = Level::new();
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = level.as_avx512()
        && position.edges == Edges::Strict
        && MEDIUM.holds(position.size())
    {
        return run_flat_in_vectors(simd, position, task);
    } else if let Some(simd) = level.as_avx2() {
        return run_with(simd, position, task);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(simd) = level.as_neon() {
        return run_with(simd, position, task);
    }
    run_plainly(position, task)
}

fn run_with<S: Simd, T: Task>(simd: S, position: Position, task: T) -> T::Output {
    let size = position.size();
    match position.edges {
        Edges::Strict if MEDIUM.holds(size) => run_flat_in_vectors(simd, position, task),
        Edges::Strict => task.run(&Machine::new(simd, Grid::empty(size), position)),
        Edges::Wrap if SMALL.holds(size) => run_round(simd, SmallGrid::empty(simd), position, task),
        Edges::Wrap if MEDIUM.holds(size) => {
            run_round(simd, MediumGrid::empty(simd), position, task)
        }
        Edges::Wrap => run_plainly(position, task),
    }
}

fn run_flat_in_vectors<S: Simd, T: Task>(simd: S, position: Position, task: T) -> T::Output {
    if SMALL.holds(position.size()) {
        task.run(&Machine::new(simd, SmallGrid::empty(simd), position))
    } else {
        task.run(&Machine::new(simd, MediumGrid::empty(simd), position))
    }
}

fn run_plainly<T: Task>(position: Position, task: T) -> T::Output {
    let (simd, cells) = (Fallback::new(), Grid::empty(position.size()));
    match position.edges {
        Edges::Strict => task.run(&Machine::new(simd, cells, position)),
        Edges::Wrap => run_round(simd, cells, position, task),
    }
}

fn run_round<S: Simd, B: Roll, T: Task>(
    simd: S,
    cells: B,
    position: Position,
    task: T,
) -> T::Output {
    let size = position.size();
    task.run(&Machine::new(simd, Torus { cells, size }, position))
}

#[cfg(test)]
mod tests {
    use filler_rules::wire::Dialect;
    use grid_core::Piece;

    use super::*;
    use crate::hard::judge::Judge;
    use crate::hard::policy::{Care, Policy};
    use crate::hard::{Weights, samples};

    /// Plays a few moves, and gives the judge's lead after each.
    #[derive(Clone, Copy)]
    struct Leads<'a>(Position<'a>);

    impl Task for Leads<'_> {
        type Output = Vec<f32>;

        fn run<S: Simd, B: Bitboard>(self, machine: &Machine<S, B>) -> Vec<f32> {
            let mut field = machine.field(self.0);
            let (judge, mut policy) = (
                Judge::for_winning(Dialect::Plateau, self.0, &Weights::default()),
                Policy::new(machine),
            );
            let mut leads = Vec::new();
            for picture in ["XX", "X X", ".X X.", "..X XXX X..", "X.. .XX"] {
                let care = Care {
                    width: 3,
                    denial: 0.5,
                };
                let next = policy.judged_move(&judge, &field, &Piece::from_picture(picture), care);
                leads.push(policy.lead(&judge, &next.field).mean);
                field = next.field.flipped();
            }
            leads
        }
    }

    #[test]
    fn every_machine_plays_like_the_plain_one() {
        for (rows, cols) in [(15, 17), (16, 32), (17, 5), (24, 40), (32, 64), (9, 130)] {
            let size = Size::new(rows, cols);
            let both_ways = [Edges::Strict, Edges::Wrap].into_iter().cycle();
            for (field, edges) in samples::fields(size, 8).zip(both_ways) {
                let position = Position {
                    free: &field.free,
                    mine: &field.mine,
                    theirs: &field.theirs,
                    edges,
                };
                let leads = Leads(position);
                let expected = run_plainly(position, leads);
                assert_eq!(run(position, leads), expected, "{size:?} {edges:?}");
                #[cfg(target_arch = "x86_64")]
                if let Some(simd) = Level::new().as_avx2() {
                    let found = run_with(simd, position, leads);
                    assert_eq!(found, expected, "{size:?} {edges:?}");
                }
            }
        }
    }
}
