//! How both sides move in playouts and in training games.

use fearless_simd::Simd;
use grid_core::{Bitboard, Piece, Point};

use super::field::Field;
use super::gains::Gains;
use super::judge::Judge;
use super::machine::Machine;

/// The passes that stand for finding a piece's moves, and for making one.
const PASSES_PER_MOVE: u64 = 40;

/// Rates moves and makes them, and counts the work.
///
/// Each method is compiled once for its machine, and is the edge of what gets inlined.
pub(super) struct Policy<'a, S, B> {
    machine: &'a Machine<S, B>,
    gains: Gains<B>,
    ranked: Vec<(u32, Point)>,
    passes: u64,
}

impl<'a, S: Simd, B: Bitboard> Policy<'a, S, B> {
    pub fn new(machine: &'a Machine<S, B>) -> Self {
        Self {
            machine,
            gains: Gains::new(&machine.empty),
            ranked: Vec::new(),
            passes: 0,
        }
    }

    /// The work done since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.passes) * self.machine.pass_work
    }

    /// The position after the move with the greatest gain: how most players choose.
    pub fn greedy_move(&mut self, field: &Field<B>, piece: &Piece) -> Field<B> {
        let best = self
            .rank(field, piece, 1)
            .first()
            .map(|&(_, anchor)| anchor);
        self.after(field, piece, best)
    }

    /// The position that `judge` likes best, and its lead, after one of the `width` greatest gains.
    pub fn judged_move(
        &mut self,
        judge: &Judge,
        field: &Field<B>,
        piece: &Piece,
        width: usize,
    ) -> (Field<B>, f32) {
        let mut best: Option<(Field<B>, f32)> = None;
        for index in 0..self.rank(field, piece, width).len().max(1) {
            let next = self.after(
                field,
                piece,
                self.ranked.get(index).map(|&(_, anchor)| anchor),
            );
            let lead = self.lead(judge, &next);
            if best.as_ref().is_none_or(|&(_, most)| lead > most) {
                best = Some((next, lead));
            }
        }
        best.expect("the loop runs at least once")
    }

    /// The `width` moves with the greatest gains, greatest first.
    #[inline(never)]
    pub fn rank(&mut self, field: &Field<B>, piece: &Piece, width: usize) -> &[(u32, Point)] {
        self.survey(field);
        self.machine.simd.vectorize(
            #[inline(always)]
            || {
                self.ranked.clear();
                let mut passes = PASSES_PER_MOVE;
                for anchor in field.moves(piece).points() {
                    let gain = self.gains.gain(
                        field.free.cleared().with(piece.placed_at(anchor)),
                        &mut passes,
                    );
                    if self
                        .ranked
                        .get(width - 1)
                        .is_none_or(|&(least, _)| gain > least)
                    {
                        let place = self.ranked.partition_point(|&(other, _)| other >= gain);
                        self.ranked.insert(place, (gain, anchor));
                        self.ranked.truncate(width);
                    }
                }
                self.passes += passes;
            },
        );
        &self.ranked
    }

    /// Partitions `field` for [`gain`](Self::gain), and returns my lead in cells by that partition.
    #[inline(never)]
    pub fn survey(&mut self, field: &Field<B>) -> i32 {
        self.machine.simd.vectorize(
            #[inline(always)]
            || self.gains.survey(field, &mut self.passes),
        );
        field.bank + self.gains.lead()
    }

    /// What taking `cell` gains in the position last surveyed.
    #[inline(never)]
    pub fn gain(&mut self, cell: Point) -> u32 {
        self.machine.simd.vectorize(
            #[inline(always)]
            || {
                self.gains
                    .gain(self.machine.empty.clone().with([cell]), &mut self.passes)
            },
        )
    }

    /// [`Field::after`].
    #[inline(never)]
    pub fn after(&mut self, field: &Field<B>, piece: &Piece, anchor: Option<Point>) -> Field<B> {
        self.passes += PASSES_PER_MOVE;
        self.machine.simd.vectorize(
            #[inline(always)]
            || field.after(piece, anchor),
        )
    }

    /// [`Judge::lead`].
    #[inline(never)]
    pub fn lead(&mut self, judge: &Judge, field: &Field<B>) -> f32 {
        self.machine.simd.vectorize(
            #[inline(always)]
            || judge.lead(field, &mut self.passes),
        )
    }
}
