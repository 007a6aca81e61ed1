//! The medium level: one move ahead, scored by Voronoi territory.

use std::cmp::Reverse;
use std::collections::VecDeque;

use grid_core::{Bitboard, Direction, Grid, Piece, Point, Step};

use crate::budget::Budget;
use crate::position::Position;

/// The most work for one move at an effort of 1. Only a large board uses it all.
pub(crate) const WORK: f64 = 60e6;
/// The work of growing both sides by one step, for each word of the board.
const WORK_PER_WORD: u64 = 25;

/// The move that leaves me nearest to the most cells; among equals, the one nearest to the enemy,
/// and then the snuggest.
pub(crate) fn choose(
    position: Position,
    piece: &Piece,
    moves: &[Point],
    budget: &mut Budget,
) -> Point {
    let size = position.size();
    let distances = distances_from_enemy(position);
    let new_cells = |anchor| {
        piece
            .placed_at(anchor)
            .map(|star| position.cell(star))
            .filter(|&cell| position.free.contains(cell))
    };
    let distance = |cell| {
        size.index_of(cell)
            .map_or(u32::MAX, |index| distances[index])
    };
    let open_sides = |cell| {
        Direction::ALL
            .iter()
            .filter(|&&way| position.free.contains(position.cell(cell + way)))
            .count()
    };
    let mut moves = moves.to_vec();
    moves.sort_by_cached_key(|&anchor| {
        (
            new_cells(anchor).map(distance).min(),
            new_cells(anchor).map(open_sides).sum::<usize>(),
        )
    });

    // A move that the enemy cannot reach changes no territory, and a large board has time for
    // only the nearest of the others.
    let in_contest = |&anchor: &Point| new_cells(anchor).any(|cell| distance(cell) < u32::MAX);
    let scored = moves
        .iter()
        .copied()
        .take_while(in_contest)
        .map_while(|anchor| {
            let mine = position.mine.clone().with(new_cells(anchor));
            let lead = voronoi_lead(position, mine, budget)?;
            Some((anchor, lead))
        });
    scored
        .min_by_key(|&(_, lead)| Reverse(lead))
        .map_or(moves[0], |(anchor, _)| anchor)
}

/// How many more free cells I reach first than the enemy does once I hold `mine`, if the budget lasts.
fn voronoi_lead(position: Position, mut mine: Grid, budget: &mut Budget) -> Option<i64> {
    let (mut open, mut theirs) = (position.free - &mine, position.theirs.clone());
    let words = (open.size().rows * open.row(0).len()) as u64;
    let mut lead = 0;
    while budget.left() > 0 {
        mine = position.spread(&mine, Step::Sides, &open) & &open;
        theirs = position.spread(&theirs, Step::Sides, &open) & &open;
        if mine.is_empty() && theirs.is_empty() {
            return Some(lead);
        }
        // A cell that both reach at once cancels out.
        lead += mine.count() as i64 - theirs.count() as i64;
        open = open - &mine - &theirs;
        budget.spend(WORK_PER_WORD * words);
    }
    None
}

/// For each cell in reading order, the enemy's steps to it over free cells, or `u32::MAX`.
///
/// A queue visits each cell once, where growing a bitboard would take a whole pass for each step
/// through a large maze.
fn distances_from_enemy(position: Position) -> Vec<u32> {
    let size = position.size();
    let mut distances = vec![u32::MAX; size.area()];
    let rim = position.spread(position.free, Step::Sides, position.theirs) & position.theirs;
    let mut queue: VecDeque<(Point, u32)> = rim.points().map(|cell| (cell, 0)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        for next in Direction::ALL.map(|way| position.cell(cell + way)) {
            if let Some(index) = size.index_of(next)
                && distances[index] == u32::MAX
                && position.free.contains(next)
            {
                distances[index] = distance + 1;
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}
