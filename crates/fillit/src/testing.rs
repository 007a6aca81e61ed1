//! Random pieces and a naive solver, for the tests.

use std::sync::LazyLock;

use grid_core::{Bitboard, Grid, Piece, Point, Size};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rustc_hash::FxHashSet;

use crate::{CELLS, Puzzle};

/// Every drawing of four cells in a box, valid or not.
pub fn drawings() -> impl Iterator<Item = String> {
    (0..=u16::MAX)
        .filter(|cells| cells.count_ones() as usize == CELLS)
        .map(drawing)
}

/// The box whose cells, in reading order, are the bits of `cells`.
pub fn drawing(cells: u16) -> String {
    let mark = |bit: u16| if cells >> bit & 1 == 1 { '#' } else { '.' };
    (0..4)
        .flat_map(|row| (0..4).map(move |col| mark(4 * row + col)).chain(['\n']))
        .collect()
}

pub static SHAPES: LazyLock<Vec<Piece>> = LazyLock::new(|| {
    let puzzles = drawings().filter_map(|text| Puzzle::parse(text.as_bytes()).ok());
    let mut shapes: Vec<Piece> = puzzles.flat_map(|puzzle| puzzle.pieces).collect();
    shapes.sort_by(|a, b| a.cells().cmp(b.cells()));
    shapes.dedup();
    shapes
});

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(42),
        failure_persistence: None,
        ..Config::default()
    }
}

/// From 1 to `most` pieces, drawn from a few shapes or from many.
pub fn pieces(most: usize) -> impl Strategy<Value = Vec<Piece>> {
    let palette = prop_oneof![1..=4_usize, Just(SHAPES.len())]
        .prop_flat_map(|count| prop::sample::subsequence(SHAPES.clone(), count));
    palette
        .prop_flat_map(move |shapes| prop::collection::vec(prop::sample::select(shapes), 1..=most))
}

pub fn square(side: usize) -> Grid {
    Grid::full(Size::new(side, side))
}

/// The first anchors that plain backtracking finds within `free`, which is at most 8 × 8. The
/// first piece may take only the anchors that pass `is_allowed`.
pub fn backtrack(
    pieces: &[Piece],
    free: &Grid,
    is_allowed: impl Fn(Point) -> bool,
) -> Option<Vec<Point>> {
    let places_of = |piece: &Piece| {
        let anchors = free
            .points()
            .filter(|&anchor| piece.placed_at(anchor).all(|cell| free.contains(cell)));
        let bits = |anchor| {
            piece
                .placed_at(anchor)
                .map(|cell| 1 << (8 * cell.row + cell.col))
                .sum()
        };
        anchors.map(|anchor| (anchor, bits(anchor))).collect()
    };
    let mut places: Vec<Vec<(Point, u64)>> = pieces.iter().map(places_of).collect();
    places[0].retain(|&(anchor, _)| is_allowed(anchor));
    first_choice(&places, 0, &mut FxHashSet::default())
}

/// `failed` has the sets of cells that have been taken in vain.
fn first_choice(
    places: &[Vec<(Point, u64)>],
    taken: u64,
    failed: &mut FxHashSet<u64>,
) -> Option<Vec<Point>> {
    let Some((choices, rest)) = places.split_first() else {
        return Some(Vec::new());
    };
    if !failed.insert(taken) {
        return None;
    }
    let mut open = choices.iter().filter(|(_, cells)| cells & taken == 0);
    open.find_map(|&(anchor, cells)| {
        first_choice(rest, taken | cells, failed).map(|later| [vec![anchor], later].concat())
    })
}
