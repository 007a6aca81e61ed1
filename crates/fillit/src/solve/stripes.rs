//! Proves that pieces do not fit, by counting the cells of alternate rows and columns.
//!
//! The *balance* of some cells is three numbers: how many more lie in even rows than in odd ones, in
//! even columns than in odd ones, and on the light squares of a chessboard than on the dark. A packing
//! splits the board into pieces and holes, so their balances must add up to the board's.
//!
//! That tells most when no piece is an L or a T. Then only bars and holes have a balance: a lying bar has
//! ±4 in the rows, and a standing one in the columns. With an odd number of each in 10 × 10, four holes
//! would have to be alike in both, and so of one colour, which nothing else can make up for.

use std::array;

use grid_core::{Bitboard, PackedGrid};
use rustc_hash::FxHashSet;

use super::question::Question;

/// Balances are taken modulo this. There are then few, and a bar still counts.
const MODULUS: i32 = 8;

type Balance = [i32; 3];

/// Whether no places for the pieces and the holes add up to the board's balance, even if they may overlap.
pub(super) fn refutes<const W: usize>(question: Question<W>) -> bool {
    let Question {
        stock, position, ..
    } = question;
    let mut sums = FxHashSet::from_iter([Balance::default()]);
    let mut add = |count: usize, choices: FxHashSet<Balance>| {
        for _ in 0..count {
            sums = FxHashSet::from_iter(
                sums.iter()
                    .flat_map(|&before| choices.iter().map(move |&choice| sum(before, choice))),
            );
        }
    };
    for shape in stock.shapes_in(position.left) {
        let placements = shape
            .fits(position.free)
            .indices()
            .map(|anchor| shape.stencil.placed_at(anchor));
        add(
            shape.count_in(position.left),
            placements.map(balance).collect(),
        );
    }
    let cells = position.free.indices().map(PackedGrid::<W>::only);
    add(position.holes().unwrap_or(0), cells.map(balance).collect());
    !sums.contains(&balance(position.free))
}

fn balance<const W: usize>(cells: PackedGrid<W>) -> Balance {
    let signs = cells
        .points()
        .map(|cell| [cell.row, cell.col, cell.row + cell.col].map(|line| 1 - line % 2 * 2));
    signs.fold(Balance::default(), sum)
}

fn sum(a: Balance, b: Balance) -> Balance {
    array::from_fn(|part| (a[part] + b[part]).rem_euclid(MODULUS))
}
