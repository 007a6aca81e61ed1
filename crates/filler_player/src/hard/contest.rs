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

/// The move that does best in playouts, or `None` if no move is worth more than packing.
pub(super) fn choose<S: Simd, B: Bitboard>(
    search: &Search,
    machine: &Machine<S, B>,
    budget: &mut Budget,
) -> Option<Point> {
    let field = machine.field(search.position);
    if field.open.is_empty() {
        return None;
    }
    let contest = Contest {
        search,
        judge: Judge::for_board(search.position.size()),
        policy: Policy::new(machine),
    };
    contest.choose(&field, budget)
}

struct Contest<'a, S, B> {
    search: &'a Search<'a>,
    judge: Judge<'a>,
    policy: Policy<'a, S, B>,
}

/// A move and where it leads.
struct Candidate<B> {
    anchor: Point,
    field: Field<B>,
    /// The judge's lead, with the bonus.
    lead: f32,
    /// What the move's snugness is worth.
    bonus: f32,
}

impl<S: Simd, B: Bitboard> Contest<'_, S, B> {
    fn choose(mut self, field: &Field<B>, budget: &mut Budget) -> Option<Point> {
        let weights = self.search.weights;
        let idle = self.policy.after(field, self.search.piece, None);
        let idle_lead = self.policy.lead(&self.judge, &idle);
        let anchors = self.promising_moves(field);
        let ranking_work = self.policy.take_work();
        let mut candidates = self.judged(field, &anchors, budget);
        let judging_work = self.policy.take_work();
        budget.spend(ranking_work + judging_work);

        let &Candidate {
            anchor,
            lead,
            bonus,
            ..
        } = candidates.first()?;
        if (lead - bonus - idle_lead) * self.judge.unit < weights.least_gain {
            return None;
        }

        // Thought goes to the moves on which the game turns.
        let stake = self.result(lead) - self.result(idle_lead);
        budget.cap((budget.left() as f32 * stake / weights.full_stake) as u64);
        let round_work =
            ranking_work + weights.width as u64 * judging_work / candidates.len() as u64;
        let affordable =
            budget.left() / (FEWEST_PLAYOUTS * weights.rounds as u64 * round_work).max(1);
        candidates.retain(|other| lead - other.lead <= weights.window * (lead - idle_lead).abs());
        candidates.truncate(affordable.min(weights.candidates as u64) as usize);
        if candidates.is_empty() {
            return Some(anchor);
        }
        Some(
            race::winner(&candidates, budget, |candidate, future| {
                self.play_out(candidate, future)
            })
            .anchor,
        )
    }

    /// The moves that gain most, counting a share of what they keep the enemy from gaining.
    fn promising_moves(&mut self, field: &Field<B>) -> Vec<Point> {
        let Self { search, policy, .. } = self;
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

    /// The moves at `anchors`, best first.
    fn judged(
        &mut self,
        field: &Field<B>,
        anchors: &[Point],
        budget: &Budget,
    ) -> Vec<Candidate<B>> {
        let Self {
            search,
            judge,
            policy,
        } = self;
        let in_time = anchors.iter().take_while(|_| !budget.is_late());
        let candidates = in_time.map(|&anchor| {
            let field = policy.after(field, search.piece, Some(anchor));
            let bonus =
                search.snugness(anchor) as f32 / SIDE * search.weights.tidiness / judge.unit;
            let lead = policy.lead(judge, &field) + bonus;
            Candidate {
                anchor,
                field,
                lead,
                bonus,
            }
        });
        race::shortlist(candidates.collect(), JUDGED, |candidate| candidate.lead)
    }

    /// Plays a few rounds on from `candidate`, the enemy greedily, and judges where they end.
    fn play_out(&mut self, candidate: &Candidate<B>, future: u32) -> Playout {
        let Search {
            futures, weights, ..
        } = self.search;
        let (mut field, mut lead) = (candidate.field.clone(), 0.0);
        for round in 0..weights.rounds as usize {
            let [theirs, mine] = [2 * round, 2 * round + 1].map(|ply| futures.piece(future, ply));
            field = self.policy.greedy_move(&field.flipped(), theirs).flipped();
            (field, lead) =
                self.policy
                    .judged_move(&self.judge, &field, mine, weights.width as usize);
        }
        Playout {
            value: self.result(lead + candidate.bonus),
            work: self.policy.take_work(),
        }
    }

    /// The result of the whole game to be expected from `lead`.
    fn result(&self, lead: f32) -> f32 {
        let weights = self.search.weights;
        outcome((lead + weights.packing_edge) * weights.boldness)
    }
}
