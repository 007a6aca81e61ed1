//! A sweep that keeps only its most promising positions. It finds tight packings far sooner than
//! a full one, but cannot show that there is none.

use std::array;
use std::sync::LazyLock;

use super::cpu::accelerated;
use super::layer::Layer;
use super::node::{Node, WINDOW};
use super::scan::Scan;
use super::search::{Opening, Sweep};
use crate::MAX_PIECES;
use crate::solve::piece_set::PieceSet;
use crate::solve::pool::Pool;
use crate::solve::question::Verdict;

// What counts for or against a position. The weights were fitted to the work that beams need on
// slow puzzles; they change no answer.

/// For each cell that may still stay empty.
const HOLE: i32 = 140;
/// For having beaten the pin already.
const PIN: i32 = 50;
/// For each unbroken row or column of free cells, which is two units of their outline.
const RUN: i32 = -12;
/// For a free cell with no free neighbour on either side, and for each top corner of the free
/// cells. Such outline harms less than its length suggests.
const WELL: i32 = 13;
const CORNER: i32 = 10;
/// For a first free cell that no piece can cover.
const STUCK: i32 = -80;
/// For each shape that is left, and for the logarithm of the number of orders that the pieces left
/// can come in. Both mean more choice later.
const SHAPE: f32 = 22.0;
const ORDERS: f32 = 32.0;
/// For straying from the shapes' first proportions. Without it the beam would spend the shapes
/// that pack well, and be left with the rest.
const IMBALANCE: f32 = -48.0;

/// Sweeps with at most `width` positions in a layer, until it `is_needless`.
pub fn beam_search(
    scan: Scan,
    width: usize,
    pool: &Pool,
    spare_bytes: usize,
    is_needless: impl Fn() -> bool,
) -> Verdict<Opening> {
    let mut sweep = Sweep::new(scan);
    while sweep.width() > 0 && !is_needless() {
        if sweep.width() > width {
            sweep.narrow(|scan, layer| {
                accelerated(
                    #[inline(always)]
                    || best_of(scan, layer, width),
                )
            });
        }
        match sweep.step(pool, spare_bytes.saturating_sub(sweep.bytes()), &mut 0) {
            Verdict::Undecided => {}
            verdict => return verdict,
        }
    }
    Verdict::Undecided
}

#[inline(always)]
fn best_of(scan: &Scan, layer: &Layer, width: usize) -> Layer {
    let mut scores = Vec::with_capacity(layer.nodes.len());
    for (left, nodes) in layer.groups() {
        let for_pieces = score_pieces(scan, left);
        for node in nodes {
            scores.push(for_pieces + score_board(scan, left, node));
        }
    }
    let mut ranked = scores.clone();
    let (better, &mut cut, _) = ranked.select_nth_unstable_by(width, |a, b| b.cmp(a));
    let mut ties = better.iter().filter(|&&score| score == cut).count();
    layer.filtered(|rank| {
        let is_kept_tie = scores[rank] == cut && ties > 0;
        ties -= usize::from(is_kept_tie);
        scores[rank] > cut || is_kept_tie
    })
}

#[inline(always)]
fn score_pieces(scan: &Scan, left: PieceSet) -> i32 {
    static LN_FACTORIAL: LazyLock<[f32; MAX_PIECES + 1]> =
        LazyLock::new(|| array::from_fn(|n| (1..=n).map(|factor| (factor as f32).ln()).sum()));
    let ln_factorial = &*LN_FACTORIAL;
    let share = left.count() as f32 / scan.pieces.count() as f32;
    let by_shape = scan.shapes.iter().map(|shape| {
        let at_start = (shape.pieces & scan.pieces).count() as f32;
        let now = (shape.pieces & left).count();
        SHAPE * f32::from(now > 0) - ORDERS * ln_factorial[now]
            + IMBALANCE * (now as f32 - at_start * share).powi(2) / at_start
    });
    by_shape.sum::<f32>() as i32
}

#[inline(always)]
fn score_board(scan: &Scan, left: PieceSet, node: &Node) -> i32 {
    let count = |cells: u64| (cells & WINDOW).count_ones() as i32;
    let free = !node.filled;
    let [left_ends, right_ends, tops] =
        [free << 1, free >> 1, free << scan.stride].map(|beside| free & !beside);
    let runs_beyond = i32::from(scan.cells[usize::from(node.cell)].runs_beyond);
    let is_stuck = !scan
        .shapes_in(left)
        .any(|shape| node.filled & shape.mask == 0);
    let beats_pin = scan.pin.is_some_and(|pin| node.earliest < pin.anchor);
    HOLE * i32::from(node.holes)
        + PIN * i32::from(beats_pin)
        + RUN * (count(left_ends) + count(tops) + runs_beyond)
        + WELL * count(left_ends & right_ends)
        + CORNER * (count(tops & left_ends) + count(tops & right_ends))
        + STUCK * i32::from(is_stuck)
}
