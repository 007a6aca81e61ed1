//! Fighting for the cells that both players can still reach.

use fearless_simd::Simd;
use filler_rules::wire::Dialect;
use grid_core::{Bitboard, Point};

use super::estimate::Estimate;
use super::features::doubt;
use super::field::Field;
use super::halving::{self, Playout};
use super::judge::Judge;
use super::machine::Machine;
use super::ownership::{Forecaster, TRUST};
use super::policy::{Care, Moved, Policy};
use super::search::Search;
use crate::budget::Budget;

/// Playouts are made longer than the shortest only if each move still gets this many.
const PLENTY_OF_PLAYOUTS: u64 = 24;
const FEWEST_ROUNDS: u64 = 2;
/// Playouts that measure a move are numbered from here, apart from those that picked it.
const FIRST_FRESH_FUTURE: u32 = 1 << 31;

/// The fight in one position.
pub(super) struct Contest<'a, S, B> {
    search: &'a Search<'a>,
    field: Field<B>,
    /// The part of the bank that is score and not room, once I have moved.
    score: i32,
    judge: Judge<'a>,
    /// The work of one move in a playout, once [`choose`](Self::choose) has found it out.
    move_work: u64,
    policy: Policy<'a, S, B>,
}

/// A move and where it leads.
struct Candidate<B> {
    anchor: Point,
    field: Field<B>,
    /// The lead that it is thought to give, with the bonus.
    lead: Estimate,
    /// What the move's snugness is worth.
    bonus: f32,
    /// The [`doubt`] about that lead.
    doubt: f32,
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
            move_work: 0,
            policy: Policy::new(machine),
        })
    }

    /// The move that does best in playouts, or `None` if no move is worth more than packing.
    pub fn choose(&mut self, budget: &mut Budget) -> Option<Point> {
        let weights = self.search.weights;
        let idle = self.policy.lead(&self.judge, &self.field);
        let mut candidates = self.candidates(budget);
        let &Candidate { lead, bonus, .. } = candidates.first()?;
        let gain = lead.mean - idle.mean;
        if gain - bonus < weights.least_gain {
            return None;
        }

        // Thought goes to the moves on which the game turns.
        let stake = self.result(idle.plus(gain)) - self.result(idle);
        budget.cap((budget.left() as f32 * stake / weights.full_stake) as u64);
        candidates.retain(|other| lead.mean - other.lead.mean <= weights.window * gain.abs());
        self.sort(&mut candidates);
        let prior = if self.forecast(&mut candidates, budget) {
            weights.forecast_prior
        } else {
            weights.prior
        };
        Some(self.best_in_playouts(candidates, prior, budget))
    }

    /// The most promising moves, the one with the greatest lead first.
    fn candidates(&mut self, budget: &mut Budget) -> Vec<Candidate<B>> {
        let weights = self.search.weights;
        let care = Care {
            width: weights.judged as usize,
            denial: weights.denial,
        };
        let promising = (self.policy.rank(&self.field, self.search.turn.piece, care)).to_vec();
        let ranking_work = self.policy.take_work();
        let in_time = promising.into_iter().take_while(|_| !budget.is_late());
        let judged: Vec<_> = in_time.map(|(_, anchor)| self.candidate(anchor)).collect();
        let judging_work = self.policy.take_work();
        budget.spend(ranking_work + judging_work);
        self.move_work =
            ranking_work + weights.width as u64 * judging_work / judged.len().max(1) as u64;
        halving::shortlist(judged, care.width, |candidate| candidate.lead.mean)
    }

    /// Puts the likeliest to win first.
    fn sort(&self, candidates: &mut [Candidate<B>]) {
        candidates.sort_by(|a, b| self.result(b.lead).total_cmp(&self.result(a.lead)));
    }

    /// Asks the ownership network about the best `candidates`, and keeps just those, best first.
    /// It takes at most half of the budget, and is `false` if that is too little.
    fn forecast(&mut self, candidates: &mut Vec<Candidate<B>>, budget: &mut Budget) -> bool {
        let Search {
            turn,
            futures,
            weights,
            ..
        } = self.search;
        let looks = (budget.left() / 2 / Forecaster::work(&self.field)) as usize;
        let count = candidates.len().min(weights.candidates as usize).min(looks);
        let forecaster = Forecaster::new(futures.deck.dialect, turn.position);
        let Some(mut forecaster) = forecaster.filter(|_| count > 1) else {
            return false;
        };
        candidates.truncate(count);
        for Candidate {
            field, lead, bonus, ..
        } in candidates.iter_mut()
        {
            let forecast = forecaster.lead(&field.on_grids(turn.position.size())) + *bonus;
            lead.mean += TRUST * (forecast - lead.mean);
            budget.spend(Forecaster::work(field));
        }
        self.sort(candidates);
        true
    }

    /// The anchor of the winner among as many of the first `candidates` as the budget allows. There
    /// is at least one.
    fn best_in_playouts(
        &mut self,
        mut candidates: Vec<Candidate<B>>,
        prior: f32,
        budget: &mut Budget,
    ) -> Point {
        let weights = self.search.weights;
        let affordable_rounds = self.affordable_rounds(budget);
        let affordable = affordable_rounds / (weights.fewest_playouts as u64 * FEWEST_ROUNDS);
        candidates.truncate(affordable.min(weights.candidates as u64).max(1) as usize);
        let rounds = affordable_rounds / (PLENTY_OF_PLAYOUTS * candidates.len() as u64);
        let rounds = rounds.max(FEWEST_ROUNDS).min(weights.rounds as u64);
        let winner = halving::winner(&candidates, budget, |candidate, future| {
            let lead = self.play_out(candidate, future, rounds);
            Playout {
                value: self.result(lead) + prior * self.result(candidate.lead),
                work: self.policy.take_work(),
            }
        });
        winner.anchor
    }

    /// The rounds of playouts that `budget` pays for.
    fn affordable_rounds(&self, budget: &Budget) -> u64 {
        budget.left() / (2 * self.move_work).max(1)
    }

    /// My lead in room, in cells, after the move at `anchor`: by playouts if `budget` has enough of
    /// them, and otherwise as the judge sees it. Every move meets the same pieces.
    pub fn measure(&mut self, anchor: Point, budget: &Budget) -> Estimate {
        let candidate = self.candidate(anchor);
        let playouts = (self.affordable_rounds(budget) / FEWEST_ROUNDS) as u32;
        let mut mean = candidate.lead.mean;
        if u64::from(playouts) >= PLENTY_OF_PLAYOUTS {
            let futures = FIRST_FRESH_FUTURE..FIRST_FRESH_FUTURE + playouts;
            let leads = futures.map(|future| self.play_out(&candidate, future, FEWEST_ROUNDS).mean);
            mean = leads.sum::<f32>() / playouts as f32;
        }
        Estimate {
            mean: mean - candidate.bonus - self.score as f32,
            variance: candidate.doubt,
        }
    }

    fn candidate(&mut self, anchor: Point) -> Candidate<B> {
        let search = self.search;
        let field = (self.policy).after(&self.field, search.turn.piece, anchor);
        let bonus = search.snugness(anchor) * search.weights.tidiness;
        let features = self.policy.features(&field);
        Candidate {
            anchor,
            doubt: doubt(&features),
            lead: self.judge.lead(field.bank, &features).plus(bonus),
            field,
            bonus,
        }
    }

    /// Plays some `rounds` on from `candidate`, and judges where they end.
    fn play_out(&mut self, candidate: &Candidate<B>, future: u32, rounds: u64) -> Estimate {
        let Search {
            futures, weights, ..
        } = self.search;
        // The enemy takes as much care as I do, or the search would learn to count on its blunders.
        let care = Care {
            width: weights.width as usize,
            denial: weights.denial,
        };
        let mut moved = Moved {
            field: candidate.field.clone(),
            lead: None,
        };
        for round in 0..rounds as usize {
            let [theirs, mine] = [2 * round, 2 * round + 1].map(|ply| futures.piece(future, ply));
            let reply = self
                .policy
                .judged_move(&self.judge, &moved.field.flipped(), theirs, care);
            moved = self
                .policy
                .judged_move(&self.judge, &reply.field.flipped(), mine, care);
        }
        (self.policy.lead_after(&self.judge, &moved)).plus(candidate.bonus)
    }

    /// The result of the whole game to be expected from `lead`, from -1 to 1. A large lead gains
    /// little by growing.
    fn result(&self, lead: Estimate) -> f32 {
        let Search { turn, weights, .. } = self.search;
        let edge = weights.packing_edge * turn.position.size().area() as f32;
        let score = lead.plus(edge).z_score() * weights.boldness;
        score / (1.0 + score * score).sqrt()
    }
}
