//! Picks the best of a few moves from noisy playouts, by successive halving.

use crate::budget::Budget;

/// What one playout showed, and what it cost.
pub(super) struct Playout {
    pub value: f32,
    pub work: u64,
}

/// Plays each move out against the same futures, drops the worse half, and repeats, with an equal
/// share of the budget for each round. `moves` is not empty, and the earlier of two equals wins.
pub(super) fn winner<'a, Move>(
    moves: &'a [Move],
    budget: &mut Budget,
    mut play_out: impl FnMut(&Move, u32) -> Playout,
) -> &'a Move {
    let mut totals: Vec<(&Move, f64)> = moves.iter().map(|entrant| (entrant, 0.0)).collect();
    let mut future = 0;
    while totals.len() > 1 {
        let rounds_left = u64::from(totals.len().next_power_of_two().ilog2());
        let kept_for_later = budget.left() - budget.left() / rounds_left;
        while budget.left() > kept_for_later {
            let mut work = 0;
            for (entrant, total) in &mut totals {
                let playout = play_out(entrant, future);
                *total += f64::from(playout.value);
                work += playout.work;
            }
            budget.spend(work);
            future += 1;
        }
        totals.sort_by(|a, b| b.1.total_cmp(&a.1));
        totals.truncate(totals.len().div_ceil(2));
    }
    totals[0].0
}

/// The `count` best of `moves` by `score`, best first.
pub(super) fn shortlist<Move>(
    moves: Vec<Move>,
    count: usize,
    mut score: impl FnMut(&Move) -> f32,
) -> Vec<Move> {
    let mut scored: Vec<(f32, Move)> = moves
        .into_iter()
        .map(|entrant| (score(&entrant), entrant))
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored
        .into_iter()
        .take(count)
        .map(|(_, entrant)| entrant)
        .collect()
}
