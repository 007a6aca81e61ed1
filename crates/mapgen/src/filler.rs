//! Filler maps: the same after half a turn, with every free cell joined to both starts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use filler_rules::{Dealer, MAX_SIZE, Protocol, Seat};
use grid_core::{Bitboard, Direction, Grid, Point, Size};
use rand::Rng;

use crate::symmetry::{Symmetry, opposite};
use crate::{Impossible, draw, require};

const MOST_OBSTACLES: f64 = 0.9;

pub fn map(size: Size, obstacles: f64, random: &mut impl Rng) -> Result<String, Impossible> {
    require("the rows", size.rows, 1..=MAX_SIZE.rows)?;
    require("the columns", size.cols, 1..=MAX_SIZE.cols)?;
    require("--obstacles", obstacles, 0.0..=MOST_OBSTACLES)?;
    Dealer::new(Protocol::PLATEAU, size).ok_or(Impossible(
        "a Filler map needs at least 4 rows or 4 columns".into(),
    ))?;
    let start = start(size, random);
    let wanted = (size.area() as f64 * (1.0 - obstacles)).round() as usize;
    let open = flood_valleys(essentials(size, start), &heights(size, random), wanted);
    Ok(draw(size, |cell| match cell {
        _ if cell == start => Seat::One.letter(),
        _ if cell == opposite(size, start) => Seat::Two.letter(),
        _ if open.contains(cell) => '.',
        _ => '#',
    }))
}

/// A cell toward the top left: clear of the edge where there is room, and well short of the middle.
fn start(size: Size, random: &mut impl Rng) -> Point {
    let mut along = |side: i32| random.random_range(side / 8..=(side - 1) / 3);
    Point::new(along(size.rows as i32), along(size.cols as i32))
}

/// The cells that stay open at any share of obstacles: some room at each start, and a way between.
fn essentials(size: Size, start: Point) -> Grid {
    let mut open = Grid::empty(size).with([start]).grown_with_corners();
    let (mut cell, goal) = (start, opposite(size, start));
    while cell != goal {
        let left = goal - cell;
        cell = cell
            + if left.row > left.col {
                Direction::Down
            } else {
                Direction::Right
            };
        open.insert(cell);
    }
    Grid::from_fn(size, |cell| {
        open.contains(cell) || open.contains(opposite(size, cell))
    })
}

/// Blurred noise. Its peaks make clumps, which leave room for pieces where specks would not.
fn heights(size: Size, random: &mut impl Rng) -> Vec<u32> {
    let mut heights = Symmetry::HalfTurn.scatter(size, || random.random_range(0..1 << 24));
    let passes = (size.rows.min(size.cols) / 5).clamp(2, 20);
    for _ in 0..passes {
        let blurred = |(own, cell): (usize, Point)| {
            let beside = Direction::ALL.map(|way| size.index_of(cell + way).unwrap_or(own));
            (heights[own] + beside.iter().map(|&index| heights[index]).sum::<u32>()) / 5
        };
        heights = size.points().enumerate().map(blurred).collect();
    }
    heights
}

/// Opens the lowest cell beside the open ones, and its twin, until `wanted` cells are open.
fn flood_valleys(mut open: Grid, heights: &[u32], wanted: usize) -> Grid {
    let size = open.size();
    let by_height = |cell: Point| Some(Reverse((heights[size.index_of(cell)?], cell)));
    let mut shore: BinaryHeap<_> = (open.grown() - &open)
        .points()
        .filter_map(by_height)
        .collect();
    let mut count = open.count();
    while count < wanted
        && let Some(Reverse((_, lowest))) = shore.pop()
    {
        for cell in Symmetry::HalfTurn.images(size, lowest) {
            if !open.contains(cell) {
                open.insert(cell);
                count += 1;
                let beside = Direction::ALL.map(|way| cell + way).into_iter();
                shore.extend(
                    beside
                        .filter(|&cell| !open.contains(cell))
                        .filter_map(by_height),
                );
            }
        }
    }
    open
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Recipe;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_map_is_fair_and_connected(rows in 1..40_usize, cols in 1..70_usize, obstacles in 0.0..0.9, seed: u64) {
            prop_assume!(rows.max(cols) >= 4);
            let size = Size::new(rows, cols);
            let text = Recipe::Filler { size, obstacles }.generate(seed).unwrap();
            let turned = text.trim_end().chars().rev().map(|c| match c { 'O' => 'X', 'X' => 'O', _ => c });
            prop_assert!(turned.eq(text.trim_end().chars()));

            let board = filler_rules::Map::read(Protocol::PLATEAU, text.as_bytes()).unwrap().board();
            let [one, two] = Seat::ALL.map(|seat| board.cells(seat));
            prop_assert_eq!((board.size(), one.count(), two.count()), (size, 1, 1));
            let open = board.free().clone() | one | two;
            prop_assert_eq!(one.flood(&open), open.clone());

            let wanted = size.area() as f64 * (1.0 - obstacles);
            let reserved = (18 + 2 * (rows + cols)) as f64;
            prop_assert!((wanted - 1.0..=wanted.max(reserved) + 2.0).contains(&(open.count() as f64)));
        }
    }
}
