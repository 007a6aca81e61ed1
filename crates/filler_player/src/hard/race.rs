//! Picks the best of a few moves from noisy playouts, by successive halving.

use grid_core::Point;

use crate::budget::Budget;

/// What one playout showed, and what it cost.
pub(super) struct Playout {
    pub value: f32,
    pub work: u64,
}

/// Plays each move out against the same futures, drops the worse half, and repeats, with an equal
/// share of the budget for each round. `moves` is not empty, and the earlier of two equals wins.
pub(super) fn best_move(
    moves: &[Point],
    budget: &mut Budget,
    mut play_out: impl FnMut(Point, u32) -> Playout,
) -> Point {
    let mut totals: Vec<(Point, f64)> = moves.iter().map(|&anchor| (anchor, 0.0)).collect();
    let mut future = 0;
    while totals.len() > 1 {
        let rounds_left = u64::from(totals.len().next_power_of_two().ilog2());
        let kept_for_later = budget.left() - budget.left() / rounds_left;
        while budget.left() > kept_for_later {
            let mut work = 0;
            for (anchor, total) in &mut totals {
                let playout = play_out(*anchor, future);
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
pub(super) fn shortlist(
    moves: &[Point],
    count: usize,
    mut score: impl FnMut(Point) -> f32,
) -> Vec<Point> {
    let mut scored: Vec<(Point, f32)> = moves
        .iter()
        .map(|&anchor| (anchor, score(anchor)))
        .collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    scored
        .iter()
        .take(count.max(1))
        .map(|&(anchor, _)| anchor)
        .collect()
}
