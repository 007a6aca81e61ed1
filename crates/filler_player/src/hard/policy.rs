//! How both sides move in playouts and in training games.

use fearless_simd::Simd;
use grid_core::{Bitboard, Piece, Point, Step};

use super::estimate::Estimate;
use super::features::{FEATURES, Features, features};
use super::field::Field;
use super::gains::Gains;
use super::judge::Judge;
use super::machine::Machine;
use crate::torus::wrapped;

/// The passes that stand for finding a piece's moves, and for making one.
const PASSES_PER_MOVE: u64 = 40;

/// How carefully to choose a move.
#[derive(Clone, Copy)]
pub(super) struct Care {
    /// The number of moves that the judge chooses among.
    pub width: usize,
    /// In picking those: keeping the enemy from a gain, against gaining as much.
    pub denial: f32,
}

/// The position after a move, and the judge's lead there if it was asked.
pub(super) struct Moved<B> {
    pub field: Field<B>,
    pub lead: Option<Estimate>,
}

/// Rates moves and makes them, and counts the work.
///
/// Each method is compiled once for its machine, and is the edge of what gets inlined.
pub(super) struct Policy<'a, S, B> {
    machine: &'a Machine<S, B>,
    gains: Gains<B>,
    /// For each cell, what the enemy gains by taking it next. All are 0 between uses.
    threats: Vec<u32>,
    ranked: Vec<(f32, Point)>,
    passes: u64,
}

impl<'a, S: Simd, B: Bitboard> Policy<'a, S, B> {
    pub fn new(machine: &'a Machine<S, B>) -> Self {
        Self {
            machine,
            gains: Gains::new(&machine.empty),
            threats: vec![0; machine.size.area()],
            ranked: Vec::new(),
            passes: 0,
        }
    }

    /// The work done since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.passes) * self.machine.pass_work
    }

    /// The move that `judge` likes best among the most promising. With none that takes an open
    /// cell, the piece goes in my own room, which changes nothing here.
    pub fn judged_move(
        &mut self,
        judge: &Judge,
        field: &Field<B>,
        piece: &Piece,
        care: Care,
    ) -> Moved<B> {
        let count = self.rank(field, piece, care).len();
        let mut best: Option<Moved<B>> = None;
        for index in 0..count {
            let field = self.after(field, piece, self.ranked[index].1);
            let lead = (count > 1).then(|| self.lead(judge, &field));
            // Rounding can give two leads one score.
            let rating = |lead: Option<Estimate>| lead.map(|it| (it.z_score(), it.mean));
            if (best.as_ref()).is_none_or(|best| rating(lead) > rating(best.lead)) {
                best = Some(Moved { field, lead });
            }
        }
        best.unwrap_or_else(|| Moved {
            field: field.clone(),
            lead: None,
        })
    }

    /// The most promising moves, best first: those that gain most, counting a share of what they
    /// keep the enemy from gaining.
    #[inline(never)]
    pub fn rank(&mut self, field: &Field<B>, piece: &Piece, care: Care) -> &[(f32, Point)] {
        self.machine.simd.vectorize(
            #[inline(always)]
            || {
                let moves = field.moves(piece);
                let mut deniable = field.open.cleared();
                if care.denial > 0.0 {
                    deniable = field.theirs.spread(Step::SidesAndCorners, &field.open)
                        & &field.open
                        & moves.stamped(piece);
                    self.note_threats(field, &deniable);
                }
                self.survey(field);
                self.ranked.clear();
                let mut passes = PASSES_PER_MOVE;
                for anchor in moves.points() {
                    let cells = field.free.cleared().with(piece.placed_at(anchor));
                    let mut promise = 0.0;
                    if cells.intersects(&deniable) {
                        let threats = piece
                            .placed_at(anchor)
                            .map(|at| self.threats[self.index(at)]);
                        promise = care.denial * threats.max().unwrap_or(0) as f32;
                    }
                    promise += self.gains.gain(cells, &mut passes) as f32;
                    self.keep(promise, anchor, care.width);
                }
                for cell in deniable.points() {
                    let index = self.index(cell);
                    self.threats[index] = 0;
                }
                self.passes += passes;
            },
        );
        &self.ranked
    }

    #[inline(always)]
    fn note_threats(&mut self, field: &Field<B>, cells: &B) {
        if cells.is_empty() {
            return;
        }
        self.survey(&field.clone().flipped());
        for cell in cells.points() {
            let index = self.index(cell);
            self.threats[index] = (self.gains).gain(cells.cleared().with([cell]), &mut self.passes);
        }
    }

    /// Puts a move among the `width` that are ranked, if it belongs there.
    #[inline(always)]
    fn keep(&mut self, promise: f32, anchor: Point, width: usize) {
        if (self.ranked.get(width.max(1) - 1)).is_none_or(|&(least, _)| promise > least) {
            let place = self.ranked.partition_point(|&(other, _)| other >= promise);
            self.ranked.insert(place, (promise, anchor));
            self.ranked.truncate(width.max(1));
        }
    }

    #[inline(always)]
    fn index(&self, point: Point) -> usize {
        let Point { row, col } = wrapped(point, self.machine.size);
        row as usize * self.machine.size.cols + col as usize
    }

    /// Partitions `field` and returns my lead in cells by that partition.
    #[inline(never)]
    pub fn survey(&mut self, field: &Field<B>) -> i32 {
        self.machine.simd.vectorize(
            #[inline(always)]
            || self.gains.survey(field, &mut self.passes),
        );
        field.bank + self.gains.lead()
    }

    /// The open cells that I reach first, if the enemy moves next.
    pub fn nearer_to_me(&mut self, field: &Field<B>) -> B {
        self.survey(field);
        field.open.clone() - self.gains.not_mine()
    }

    /// [`Field::after`].
    #[inline(never)]
    pub fn after(&mut self, field: &Field<B>, piece: &Piece, anchor: Point) -> Field<B> {
        self.passes += PASSES_PER_MOVE;
        self.machine.simd.vectorize(
            #[inline(always)]
            || field.after(piece, anchor),
        )
    }

    /// [`Judge::lead`].
    pub fn lead(&mut self, judge: &Judge, field: &Field<B>) -> Estimate {
        judge.lead(field.bank, &self.features(field))
    }

    /// The lead after a move, which may be known already.
    pub fn lead_after(&mut self, judge: &Judge, moved: &Moved<B>) -> Estimate {
        (moved.lead).unwrap_or_else(|| self.lead(judge, &moved.field))
    }

    /// [`features`].
    #[inline(never)]
    pub fn features(&mut self, field: &Field<B>) -> Features {
        if field.open.is_empty() {
            return [0.0; FEATURES];
        }
        self.machine.simd.vectorize(
            #[inline(always)]
            || features(field, &mut self.passes),
        )
    }
}
