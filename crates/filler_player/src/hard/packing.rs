//! Lasting as long as possible in a room that the enemy no longer threatens.

use fearless_simd::Simd;
use grid_core::{Bitboard, Point};

use super::Search;
use super::contact::{Contact, Star};
use super::deck::Futures;
use super::machine::Machine;
use super::race::{self, Playout};
use crate::budget::Budget;

/// The number of moves played out. Snugness ranks well, so few are needed.
const CANDIDATES: usize = 6;
/// Packing gains little from more thought, so it takes only one part in this many of the budget.
const BUDGET_PARTS: u64 = 32;
const WORK_PER_PLY: u64 = 80;
const PASSES_PER_PLY: u64 = 20;
const WORK_PER_MOVE: u64 = 6;

/// The snuggest move; or, near the end, the one after which I place most pieces in playouts.
pub(super) fn choose<S: Simd, B: Bitboard>(
    search: &Search,
    machine: &Machine<S, B>,
    budget: &mut Budget,
) -> Point {
    let moves = race::shortlist(search.moves.to_vec(), CANDIDATES, |&anchor| {
        search.snugness(anchor) as f32
    });
    if search.room.count() as f32 > search.weights.endgame_pieces * search.deck.mean_cells {
        return moves[0];
    }

    let start = Room {
        free: machine.load(&search.room),
        mine: machine.load(&(search.room.grown_with_corners() & search.position.mine)),
        contact: search.contact.clone(),
    };
    let mut played = start.clone();
    let mut stars = Vec::new();
    let work_per_ply = WORK_PER_PLY + PASSES_PER_PLY * machine.pass_work;
    budget.cap(budget.left() / BUDGET_PARTS);
    *race::winner(&moves, budget, |&anchor, future| {
        machine.simd.vectorize(
            #[inline(always)]
            || {
                played.reset_to(&start);
                played.take(search.piece.placed_at(anchor));
                played.play_out(&search.futures, future, &mut stars, work_per_ply)
            },
        )
    })
}

#[derive(Clone)]
struct Room<B> {
    free: B,
    mine: B,
    contact: Contact,
}

impl<B: Bitboard> Room<B> {
    #[inline(always)]
    fn reset_to(&mut self, other: &Self) {
        self.free.clone_from(&other.free);
        self.mine.clone_from(&other.mine);
        self.contact.reset_to(&other.contact);
    }

    #[inline(always)]
    fn take(&mut self, cells: impl Iterator<Item = Point>) {
        for cell in cells {
            if self.free.contains(cell) {
                self.free.remove(cell);
                self.mine.insert(cell);
                self.contact.take(cell);
            }
        }
    }

    /// Places each piece of a future snugly, and counts them until one does not fit.
    #[inline(always)]
    fn play_out(
        &mut self,
        futures: &Futures,
        future: u32,
        stars: &mut Vec<Star>,
        work_per_ply: u64,
    ) -> Playout {
        let (mut placed, mut work) = (0, 0);
        loop {
            let piece = futures.piece(future, placed);
            self.contact.prepare(piece, stars);
            work += work_per_ply;
            let (mut best, mut most) = (None, i32::MIN);
            for anchor in self.free.fits_overlapping_once(piece, &self.mine).points() {
                let snugness = self.contact.snugness(stars, anchor);
                if snugness > most {
                    (best, most) = (Some(anchor), snugness);
                }
                work += WORK_PER_MOVE;
            }
            let Some(anchor) = best else {
                return Playout {
                    value: placed as f32,
                    work,
                };
            };
            self.take(piece.placed_at(anchor));
            placed += 1;
        }
    }
}
