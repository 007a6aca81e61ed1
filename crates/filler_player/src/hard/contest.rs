//! Fighting for the cells that both players can still reach.

use fearless_simd::Simd;
use filler_rules::wire::Dialect;
use grid_core::{Bitboard, Point};

use super::features::doubt;
use super::field::Field;
use super::halving::{self, Estimate, Playout};
use super::judge::{Judge, outcome};
use super::machine::Machine;
use super::ownership::{Forecaster, TRUST};
use super::policy::{Care, Moved, Policy};
use super::search::Search;
use crate::budget::Budget;

/// The most moves that the judge looks at.
const JUDGED: usize = 32;
/// With fewer playouts than this for each move, their noise would outweigh what they show.
const FEWEST_PLAYOUTS: u64 = 12;
/// Playouts are made longer than the shortest only if each move still gets this many.
const PLENTY_OF_PLAYOUTS: u64 = 24;
const FEWEST_ROUNDS: u64 = 2;
/// Playouts that measure a move are numbered from here, apart from those that picked it.
const FIRST_FRESH_FUTURE: u32 = 1 << 31;

/// What the judge's own opinion of a move counts for, beside the mean of its playouts. It steadies
/// a choice that few playouts would leave to luck.
const PRIOR: f32 = 0.3;
/// The same once the ownership network has had its say.
const FORECAST_PRIOR: f32 = 1.2;
/// The most moves that it is asked about.
const FORECAST: usize = 8;

/// The fight in one position.
pub(super) struct Contest<'a, S, B> {
    search: &'a Search<'a>,
    field: Field<B>,
    /// The part of the bank that is score and not room, once I have moved.
    score: i32,
    judge: Judge<'a>,
    policy: Policy<'a, S, B>,
}

/// A move and where it leads.
struct Candidate<B> {
    anchor: Point,
    field: Field<B>,
    /// The lead that it is thought to give, with the bonus.
    lead: f32,
    /// What the move's snugness is worth.
    bonus: f32,
}

impl<'a, S: Simd, B: Bitboard> Contest<'a, S, B> {
    /// `None` if there is nothing to fight for.
    pub fn new(search: &'a Search, machine: &'a Machine<S, B>, judge: Judge<'a>) -> Option<Self> {
        let (position, taken) = (
            search.turn.position,
            search.turn.piece.cells().len() as i32 - 1,
        );
        let score = match search.futures.deck.dialect {
            Dialect::Plateau => 0,
            Dialect::Anfield => {
                position.mine.count() as i32 + taken - position.theirs.count() as i32
            }
        };
        let mut field = machine.field(position);
        field.bank += score - taken;
        (!search.turn.enemy_is_out && !field.open.is_empty()).then(|| Self {
            search,
            field,
            score,
            judge,
            policy: Policy::new(machine),
        })
    }

    /// The move that does best in playouts, or `None` if no move is worth more than packing.
    pub fn choose(&mut self, budget: &mut Budget) -> Option<Point> {
        let weights = self.search.weights;
        let idle_lead = self.policy.lead(&self.judge, &self.field);
        let care = Care {
            width: JUDGED,
            denial: weights.denial,
        };
        let promising = (self.policy.rank(&self.field, self.search.turn.piece, care)).to_vec();
        let ranking_work = self.policy.take_work();
        let in_time = promising.into_iter().take_while(|_| !budget.is_late());
        let judged = in_time.map(|(_, anchor)| self.candidate(anchor)).collect();
        let mut candidates = halving::shortlist(judged, JUDGED, |candidate| candidate.lead);
        let judging_work = self.policy.take_work();
        budget.spend(ranking_work + judging_work);

        let &Candidate { lead, bonus, .. } = candidates.first()?;
        if lead - bonus - idle_lead < weights.least_gain {
            return None;
        }

        // Thought goes to the moves on which the game turns.
        let stake = self.result(lead) - self.result(idle_lead);
        budget.cap((budget.left() as f32 * stake / weights.full_stake) as u64);
        let move_work =
            ranking_work + weights.width as u64 * judging_work / candidates.len() as u64;
        let window = (weights.window * (lead - idle_lead).abs()).max(0.0);
        candidates.retain(|other| lead - other.lead <= window);
        let prior = if self.forecast(&mut candidates, budget) {
            FORECAST_PRIOR
        } else {
            PRIOR
        };
        Some(self.best_in_playouts(candidates, prior, move_work, budget))
    }

    /// Asks the ownership network about the best `candidates`, and keeps just those, best first.
    /// It takes at most half of the budget, and is `false` if that is too little.
    fn forecast(&mut self, candidates: &mut Vec<Candidate<B>>, budget: &mut Budget) -> bool {
        let looks = (budget.left() / 2 / Forecaster::work(&self.field)) as usize;
        let count = candidates.len().min(FORECAST).min(looks);
        let forecaster =
            Forecaster::new(self.search.futures.deck.dialect, self.search.turn.position);
        let Some(mut forecaster) = forecaster.filter(|_| count > 1) else {
            return false;
        };
        candidates.truncate(count);
        let size = self.judge.size;
        for Candidate {
            field, lead, bonus, ..
        } in candidates.iter_mut()
        {
            *lead += TRUST * (forecaster.lead(&field.on_grids(size)) + *bonus - *lead);
            budget.spend(Forecaster::work(field));
        }
        candidates.sort_by(|a, b| b.lead.total_cmp(&a.lead));
        true
    }

    /// The anchor of the winner among as many of the first `candidates` as the budget allows. There
    /// is at least one, and a move in a playout takes `move_work`.
    fn best_in_playouts(
        &mut self,
        mut candidates: Vec<Candidate<B>>,
        prior: f32,
        move_work: u64,
        budget: &mut Budget,
    ) -> Point {
        let weights = self.search.weights;
        let affordable_rounds = budget.left() / (2 * move_work).max(1);
        let affordable = affordable_rounds / (FEWEST_PLAYOUTS * FEWEST_ROUNDS);
        candidates.truncate(affordable.min(weights.candidates as u64).max(1) as usize);
        let rounds = affordable_rounds / (PLENTY_OF_PLAYOUTS * candidates.len() as u64);
        let rounds = rounds.max(FEWEST_ROUNDS).min(weights.rounds as u64) as usize;
        let winner = halving::winner(&candidates, budget, |candidate, future| {
            let lead = self.play_out(candidate, future, rounds);
            Playout {
                value: self.result(lead) + prior * self.result(candidate.lead),
                work: self.policy.take_work(),
            }
        });
        winner.anchor
    }

    /// My lead in room, in cells, after each of two moves: by playouts if those are wanted and the
    /// budget has enough of them, and otherwise as the judge sees it.
    pub fn measure(
        &mut self,
        anchors: [Point; 2],
        wants_playouts: bool,
        budget: &mut Budget,
    ) -> [Estimate; 2] {
        let candidates = anchors.map(|anchor| self.candidate(anchor));
        let mut leads = candidates.each_ref().map(|candidate| candidate.lead);
        let (mut totals, mut count) = ([0.0; 2], 0);
        while wants_playouts && budget.left() > 0 {
            for (total, candidate) in totals.iter_mut().zip(&candidates) {
                *total += self.play_out(
                    candidate,
                    FIRST_FRESH_FUTURE + count,
                    FEWEST_ROUNDS as usize,
                );
            }
            let work = self.policy.take_work();
            if count == 0 && work * PLENTY_OF_PLAYOUTS > budget.left() {
                break;
            }
            budget.spend(work);
            count += 1;
            leads = totals.map(|total| total / count as f32);
        }
        [0, 1].map(|index| Estimate {
            mean: leads[index] - candidates[1].bonus - self.score as f32,
            variance: doubt(&self.policy.features(&candidates[index].field)).powi(2),
        })
    }

    fn candidate(&mut self, anchor: Point) -> Candidate<B> {
        let search = self.search;
        let field = (self.policy).after(&self.field, search.turn.piece, anchor);
        let bonus = search.snugness(anchor) * search.weights.tidiness;
        Candidate {
            anchor,
            lead: self.policy.lead(&self.judge, &field) + bonus,
            field,
            bonus,
        }
    }

    /// Plays some `rounds` on from `candidate`, and judges where they end.
    fn play_out(&mut self, candidate: &Candidate<B>, future: u32, rounds: usize) -> f32 {
        let Search {
            futures, weights, ..
        } = self.search;
        // The enemy takes as much care as I do, or the search would learn to count on its blunders.
        let care = Care {
            width: weights.width as usize,
            denial: 0.0,
        };
        let mut moved = Moved {
            field: candidate.field.clone(),
            lead: None,
        };
        for round in 0..rounds {
            let [theirs, mine] = [2 * round, 2 * round + 1].map(|ply| futures.piece(future, ply));
            let reply = self
                .policy
                .judged_move(&self.judge, &moved.field.flipped(), theirs, care);
            moved = self
                .policy
                .judged_move(&self.judge, &reply.field.flipped(), mine, care);
        }
        let lead = (moved.lead).unwrap_or_else(|| self.policy.lead(&self.judge, &moved.field));
        lead + candidate.bonus
    }

    /// The result of the whole game to be expected from `lead`.
    fn result(&self, lead: f32) -> f32 {
        let weights = self.search.weights;
        outcome((lead / self.judge.unit + weights.packing_edge) * weights.boldness)
    }
}
