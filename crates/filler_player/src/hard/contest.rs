//! Fighting for the cells that both players can still reach.

use grid_core::{Bitboard, Grid, Piece, Point};

use super::contact::{Contact, SIDE};
use super::deck::Futures;
use super::probes::Probes;
use super::race::{self, Playout};
use super::territory::{Territory, WHOLE};
use super::{Search, copy_onto};
use crate::budget::Budget;
use crate::position::Reach;
use crate::vectors::vectorised;

const WORK_PER_PLY: u64 = 60;
const WORK_PER_MOVE: u64 = 8;

/// The move that does best in playouts, or `None` if neither side has anything left to gain.
pub(super) fn choose<B: Bitboard>(
    search: &Search,
    empty: &B,
    reach: &Reach,
    budget: &mut Budget,
) -> Option<Point> {
    let (position, weights) = (search.position, search.weights);
    let contested = reach.contested();
    if contested.is_empty() {
        return None;
    }
    let mut probes = Probes::new(&contested, search.deck.aspect, weights);
    let cells_per_share = probes.weight / f32::from(WHOLE);
    let rim = contested.grown_with_corners();
    let held = [&rim & position.mine, rim & position.theirs];
    let mut territory = Territory::new(&probes);
    for (side, cells) in held.iter().enumerate() {
        cells
            .points()
            .for_each(|cell| territory.take(side, cell, &mut probes));
    }

    let size = position.size();
    let mut gains = [vec![0.0; size.area()], vec![0.0; size.area()]];
    let mut best_gain: f32 = 0.0;
    let near =
        |cells: &Grid| (cells.grown_with_corners() & &contested).grown_with_corners() & &contested;
    let fronts = [0, 1].map(|side| {
        let base = territory.share(side, &[], &probes);
        let cells = near(&held[side]);
        let mut best: f32 = 0.0;
        for cell in cells.points() {
            let start = probes.locate(cell);
            let gain = (vectorised(
                #[inline(always)]
                || territory.share(side, &[start], &probes),
            ) - base) as f32
                * cells_per_share;
            gains[side][size.index_of(cell).unwrap()] = gain;
            best = best.max(gain);
        }
        best_gain = best_gain.max(best);
        let hot = cells.cleared().with(cells.points().filter(|&c| {
            gains[side][size.index_of(c).unwrap()]
                >= (best * weights.front_share).max(weights.least_gain)
        }));
        (hot.grown_with_corners() & &contested).grown_with_corners() & &held[side]
            | (hot.grown_with_corners() & &held[side])
    });
    if best_gain < weights.least_gain {
        return None;
    }

    let contact = Contact::new(position, &reach.mine, search.deck.aspect, weights);
    let mut stars = Vec::new();
    contact.prepare(search.piece, &mut stars);
    let tidiness = |anchor| contact.snugness(&stars, anchor) as f32 / SIDE * weights.tidiness;
    let mut starts = Vec::new();
    let moves = race::shortlist(search.moves, weights.candidates as usize, |anchor| {
        starts.clear();
        starts.extend(
            search
                .piece
                .placed_at(anchor)
                .filter(|&c| contested.contains(c))
                .map(|cell| probes.locate(cell)),
        );
        let denied = search
            .piece
            .placed_at(anchor)
            .map(|c| gains[1][size.index_of(c).unwrap()])
            .fold(0.0, f32::max);
        vectorised(
            #[inline(always)]
            || territory.share(0, &starts, &probes),
        ) as f32
            * cells_per_share
            + weights.denial * denied
            + tidiness(anchor)
    });

    let start = Field {
        free: copy_onto(empty, &contested),
        held: held.each_ref().map(|cells| copy_onto(empty, cells)),
        front: fronts.each_ref().map(|cells| copy_onto(empty, cells)),
        territory,
    };
    let mut field = start.clone();
    let sealed_lead = reach.mine.count() as f32 - reach.theirs.count() as f32;
    let safe_lead = weights.safe_lead * (contested.count() as f32).sqrt();
    let consumed = (search.piece.cells().len() - 1) as f32;
    Some(race::best_move(&moves, budget, |anchor, future| {
        vectorised(
            #[inline(always)]
            || {
                field.reset_to(&start);
                field.place(0, search.piece, anchor, &mut probes);
                let work = field.play_out(
                    &search.futures,
                    future,
                    weights.plies as usize,
                    &mut probes,
                    &mut starts,
                    search.work_per_fit,
                );
                let lead = (field.territory.lead(&probes) as f32 * cells_per_share + sealed_lead
                    - consumed
                    + 2.0 * tidiness(anchor))
                    / safe_lead;
                Playout {
                    value: lead / (1.0 + lead * lead).sqrt(),
                    work,
                }
            },
        )
    }))
}

#[derive(Clone)]
struct Field<B> {
    free: B,
    held: [B; 2],
    front: [B; 2],
    territory: Territory,
}

impl<B: Bitboard> Field<B> {
    #[inline(always)]
    fn reset_to(&mut self, other: &Self) {
        self.free.clone_from(&other.free);
        self.held.clone_from(&other.held);
        self.front.clone_from(&other.front);
        self.territory.reset_to(&other.territory);
    }

    #[inline(always)]
    fn place(&mut self, side: usize, piece: &Piece, anchor: Point, probes: &mut Probes) {
        for cell in piece.placed_at(anchor) {
            if self.free.contains(cell) {
                self.free.remove(cell);
                self.held[side].insert(cell);
                self.front[side].insert(cell);
                self.territory.take(side, cell, probes);
            }
        }
    }

    #[inline(always)]
    fn play_out(
        &mut self,
        futures: &Futures,
        future: u32,
        plies: usize,
        probes: &mut Probes,
        starts: &mut Vec<usize>,
        work_per_fit: u64,
    ) -> u64 {
        let mut work = 0;
        let mut passes = 0;
        for ply in 0..plies {
            let side = 1 - ply % 2;
            let piece = futures.piece(future, ply);
            work += WORK_PER_PLY + work_per_fit;
            let (mut best, mut most) = (None, self.territory.share(side, &[], probes));
            for anchor in self
                .free
                .fits_overlapping_once(piece, &self.front[side])
                .points()
            {
                starts.clear();
                for cell in piece.placed_at(anchor) {
                    starts.push(probes.locate(cell));
                }
                let share = self.territory.share(side, starts, probes);
                if share > most {
                    (best, most) = (Some(anchor), share);
                }
                work += WORK_PER_MOVE + (starts.len() * (probes.blocks() + 4)) as u64 / 3;
            }
            match best {
                Some(anchor) => {
                    passes = 0;
                    self.place(side, piece, anchor, probes)
                }
                None => passes += 1,
            }
            if passes == 4 {
                break;
            }
        }
        work
    }
}
