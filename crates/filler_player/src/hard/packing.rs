//! Lasting as long as possible in a room that the enemy no longer threatens.

use fearless_simd::Simd;
use filler_rules::wire::Dialect;
use grid_core::{Bitboard, Grid, Piece, Point};

use super::contact::{Contact, Star};
use super::deck::Futures;
use super::estimate::Estimate;
use super::halving::{self, Playout};
use super::machine::{Machine, Task};
use super::search::Search;
use super::weights::Weights;
use crate::budget::Budget;
use crate::position::Position;

/// The number of moves played out. Snugness ranks well, so few are needed.
const CANDIDATES: usize = 6;
/// Packing gains little from more thought, so it takes only one part in this many of the budget.
const BUDGET_PARTS: u64 = 32;
const WORK_PER_PLY: u64 = 80;
const PASSES_PER_PLY: u64 = 20;
const WORK_PER_MOVE: u64 = 6;

/// The cells wasted in the end by each side of contact that a move goes without.
const WASTE_PER_SIDE: f32 = 0.1;
/// A room for more pieces than this yields its size, less a waste that hardly depends on its shape.
const ROOMY_PIECES: f32 = 40.0;
/// That waste, in pieces' worth of cells.
const WASTED_PIECES: f32 = 4.0;
/// The range of the number of playouts that measure a room.
const PLAYOUTS: [u32; 2] = [16, 256];

/// The snuggest move; or, near the end, the one after which I score most in playouts.
pub(super) fn choose<S: Simd, B: Bitboard>(
    search: &Search,
    machine: &Machine<S, B>,
    budget: &mut Budget,
) -> Point {
    let moves = search.turn.moves.to_vec();
    let moves = halving::shortlist(moves, CANDIDATES, |&anchor| search.snugness(anchor));
    let Some(mut packer) = Packer::for_endgame(search, machine) else {
        return moves[0];
    };
    budget.cap(budget.left() / BUDGET_PARTS);
    *halving::winner(&moves, budget, |&anchor, future| {
        packer.play_out(Some((search.turn.piece, anchor)), future)
    })
}

/// How many more cells the second of two moves wastes than the first.
pub(super) fn waste<S: Simd, B: Bitboard>(
    search: &Search,
    machine: &Machine<S, B>,
    anchors: [Point; 2],
    work: u64,
) -> f32 {
    let Some(mut packer) = Packer::for_endgame(search, machine) else {
        return (search.snugness(anchors[0]) - search.snugness(anchors[1])) * WASTE_PER_SIDE;
    };
    let [first, second] =
        anchors.map(|anchor| packer.measure(Some((search.turn.piece, anchor)), work / 2));
    first.mean - second.mean
}

/// Finds the score that I will still make in a room, in cells.
pub(super) struct Yield<'a> {
    pub position: Position<'a>,
    pub room: &'a Grid,
    pub futures: Futures<'a>,
    pub weights: &'a Weights,
    pub work: u64,
}

impl Task for Yield<'_> {
    type Output = Estimate;

    fn run<S: Simd, B: Bitboard>(self, machine: &Machine<S, B>) -> Estimate {
        let (deck, cells) = (self.futures.deck, self.room.count() as f32);
        if cells <= ROOMY_PIECES * deck.mean_cells {
            let contact = Contact::new(self.position, self.room, self.weights);
            let mut packer = Packer::new(machine, self.position, self.room, contact, &self.futures);
            return packer.measure(None, self.work / BUDGET_PARTS);
        }
        let waste = WASTED_PIECES * deck.mean_cells;
        // Where pieces count, it is luck how many of them it takes to fill the room.
        let luck = match deck.dialect {
            Dialect::Plateau => cells / deck.mean_cells * deck.cells_variance,
            Dialect::Anfield => 0.0,
        };
        Estimate {
            mean: cells - waste,
            variance: luck + waste * waste / 2.0,
        }
    }
}

/// Plays one room out, again and again.
struct Packer<'a, S, B> {
    machine: &'a Machine<S, B>,
    futures: &'a Futures<'a>,
    start: Room<B>,
    room: Room<B>,
    stars: Vec<Star>,
}

impl<'a, S: Simd, B: Bitboard> Packer<'a, S, B> {
    fn new(
        machine: &'a Machine<S, B>,
        position: Position,
        room: &Grid,
        contact: Contact,
        futures: &'a Futures<'a>,
    ) -> Self {
        let start = Room {
            free: machine.load(room),
            mine: machine.load(&(position.grown(room) & position.mine)),
            contact,
        };
        Self {
            machine,
            futures,
            room: start.clone(),
            start,
            stars: Vec::new(),
        }
    }

    /// `None` while the room is too large for playouts to tell moves apart.
    fn for_endgame(search: &'a Search, machine: &'a Machine<S, B>) -> Option<Self> {
        let Search { room, futures, .. } = search;
        let (position, contact) = (search.turn.position, &search.contact);
        (room.count() as f32 <= search.weights.endgame_pieces * futures.deck.mean_cells)
            .then(|| Self::new(machine, position, room, contact.clone(), futures))
    }

    /// What about `work` of playouts score.
    fn measure(&mut self, first_move: Option<(&Piece, Point)>, work: u64) -> Estimate {
        let [fewest, most] = PLAYOUTS;
        let (mut count, mut spent, mut sum, mut squares) = (0, 0, 0.0, 0.0);
        while count < fewest || (count < most && spent < work) {
            // The last futures are ones that no choice has used.
            let Playout { value, work } = self.play_out(first_move, u32::MAX - count);
            (count, spent) = (count + 1, spent + work);
            (sum, squares) = (sum + value, squares + value * value);
        }
        let mean = sum / count as f32;
        Estimate {
            mean,
            variance: (squares / count as f32 - mean * mean).max(0.0),
        }
    }

    /// Makes `first_move`, then places each piece of a future snugly until one does not fit.
    #[inline(never)]
    fn play_out(&mut self, first_move: Option<(&Piece, Point)>, future: u32) -> Playout {
        let work_per_ply = WORK_PER_PLY + PASSES_PER_PLY * self.machine.pass_work;
        self.machine.simd.vectorize(
            #[inline(always)]
            || {
                self.room.reset_to(&self.start);
                let (mut next, mut value, mut work) = (first_move, 0.0, 0);
                for ply in 0.. {
                    if let Some((piece, anchor)) = next {
                        self.room.take(piece.placed_at(anchor));
                    }
                    let piece = self.futures.piece(future, ply);
                    work += work_per_ply;
                    let Some(anchor) = self.room.snuggest(piece, &mut self.stars, &mut work) else {
                        break;
                    };
                    next = Some((piece, anchor));
                    value += self.futures.deck.worth(piece);
                }
                Playout { value, work }
            },
        )
    }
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

    #[inline(always)]
    fn snuggest(&self, piece: &Piece, stars: &mut Vec<Star>, work: &mut u64) -> Option<Point> {
        self.contact.prepare(piece, stars);
        let (mut best, mut most) = (None, i32::MIN);
        for anchor in self.free.fits_overlapping_once(piece, &self.mine).points() {
            let snugness = self.contact.snugness(stars, anchor);
            if snugness > most {
                (best, most) = (Some(anchor), snugness);
            }
            *work += WORK_PER_MOVE;
        }
        best
    }
}
