//! Fighting for the cells that both players can still reach.

use std::collections::BTreeMap;

use fearless_simd::Simd;
use grid_core::{Bitboard, Point, Step};

use super::Search;
use super::contact::SIDE;
use super::field::Field;
use super::judge::{Judge, outcome};
use super::machine::Machine;
use super::policy::Policy;
use super::race::{self, Playout};
use crate::budget::Budget;

/// The most moves that the judge looks at.
const JUDGED: usize = 32;
/// With fewer playouts than this for each move, their noise would outweigh what they show.
const FEWEST_PLAYOUTS: u64 = 24;

/// A move and where it leads.
struct Candidate<B> {
    anchor: Point,
    field: Field<B>,
    /// The judge's lead, with the bonus.
    lead: f32,
    /// What the move's snugness is worth.
    bonus: f32,
}

/// The move that does best in playouts, or `None` if no move is worth more than packing.
pub(super) fn choose<S: Simd, B: Bitboard>(
    search: &Search,
    machine: &Machine<S, B>,
    budget: &mut Budget,
) -> Option<Point> {
    let (position, weights) = (search.position, search.weights);
    let field = machine.field(position);
    if field.open.is_empty() {
        return None;
    }
    let judge = Judge::for_board(position.size());
    let mut policy = Policy::new(machine);
    let idle = policy.after(&field, search.piece, None);
    let idle_lead = policy.lead(&judge, &idle);

    let mut candidates = Vec::new();
    let anchors = promising_moves(search, &field, &mut policy);
    let ranking_work = policy.take_work();
    budget.spend(ranking_work);
    let mut judging_work = 0;
    for anchor in anchors {
        let next = policy.after(&field, search.piece, Some(anchor));
        let bonus = search.snugness(anchor) as f32 / SIDE * weights.tidiness / judge.unit;
        let lead = policy.lead(&judge, &next) + bonus;
        candidates.push(Candidate {
            anchor,
            field: next,
            lead,
            bonus,
        });
        judging_work = policy.take_work();
        budget.spend(judging_work);
        if budget.is_late() {
            break;
        }
    }
    candidates.sort_by(|a, b| b.lead.total_cmp(&a.lead));
    let best = candidates.first()?;
    let (anchor, best_lead) = (best.anchor, best.lead);
    if (best_lead - best.bonus - idle_lead) * judge.unit < weights.least_gain {
        return None;
    }

    let result = |lead: f32| outcome((lead + weights.packing_edge) * weights.boldness);
    let stake = result(best_lead) - result(idle_lead);
    budget.cap((budget.left() as f32 * stake / weights.full_stake) as u64);
    let rounds = weights.rounds as usize;
    let playout_work = rounds as u64 * (ranking_work + judging_work * weights.width as u64);
    candidates.retain(|candidate| {
        best_lead - candidate.lead <= weights.window * (best_lead - idle_lead).abs()
    });
    candidates.truncate(
        (weights.candidates as usize)
            .min((budget.left() / (playout_work * FEWEST_PLAYOUTS).max(1)) as usize),
    );
    if candidates.len() < 2 {
        return Some(anchor);
    }
    let winner = race::winner(&candidates, budget, |candidate, future| {
        let (mut field, mut lead) = (candidate.field.clone(), 0.0);
        for round in 0..rounds {
            let piece = search.futures.piece(future, 2 * round);
            field = if weights.their_width < 1.5 {
                policy.greedy_move(&field.flipped(), piece)
            } else {
                policy
                    .judged_move(
                        &judge,
                        &field.flipped(),
                        piece,
                        weights.their_width as usize,
                    )
                    .0
            }
            .flipped();
            let piece = search.futures.piece(future, 2 * round + 1);
            (field, lead) = policy.judged_move(&judge, &field, piece, weights.width as usize);
        }
        Playout {
            value: result(lead + candidate.bonus),
            work: policy.take_work(),
        }
    });
    Some(winner.anchor)
}

/// The moves that gain most, counting a share of what they keep the enemy from gaining.
fn promising_moves<S: Simd, B: Bitboard>(
    search: &Search,
    field: &Field<B>,
    policy: &mut Policy<S, B>,
) -> Vec<Point> {
    let ranked = policy.rank(field, search.piece, usize::MAX).to_vec();
    let beside_enemy = field.theirs.spread(Step::SidesAndCorners, &field.open) & &field.open;
    policy.survey(&field.clone().flipped());
    let mut threats = BTreeMap::new();
    let promising = race::shortlist(ranked, JUDGED, |&(gain, anchor)| {
        let denied = search
            .piece
            .placed_at(anchor)
            .filter(|&cell| beside_enemy.contains(cell));
        let threat = denied
            .map(|cell| *threats.entry(cell).or_insert_with(|| policy.gain(cell)))
            .max();
        gain as f32 + search.weights.denial * threat.unwrap_or(0) as f32
    });
    promising.into_iter().map(|(_, anchor)| anchor).collect()
}
