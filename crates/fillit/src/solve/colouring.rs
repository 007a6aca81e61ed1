//! Proves that pieces do not fit, by giving the cells weights.
//!
//! Suppose that every free cell has a weight of zero or more. Wherever a piece lies, it covers at
//! least the weight of its lightest placement. Pieces do not overlap, so if those lightest weights
//! add up to more than the whole board has, there is no packing. A chessboard argument is the case
//! of weights 0 and 1.
//!
//! The best weights solve a linear program. Here they are found by gradient ascent: spread each
//! piece over its placements, the light ones most, and raise the cells that are then covered more
//! than once. The proof is checked in whole numbers, so a poor search can only fail to find one.

use std::array;

use grid_core::PackedGrid;

use super::question::Question;
use super::stock::Shape;
use crate::CELLS;

const STEPS: usize = 300;
/// How far a weight moves for each unit of the logarithm of its cell's cover.
const STEP_SIZE: f32 = 0.8;
/// How much of a weight's last move is repeated.
const MOMENTUM: f32 = 0.97;
/// Aiming at a cover a little under 1 finds narrow proofs several times sooner.
const TARGET_COVER: f32 = 0.98;
/// Weights are rounded to multiples of one over this for the proof.
const PRECISION: f32 = 4096.0;

/// Pieces that are allowed the same placements, and the cells of each of those.
struct Demand {
    pieces: usize,
    placements: Vec<[u8; CELLS]>,
}

type ByCell<T> = [T; 1 << u8::BITS];

/// Whether the ascent finds weights that rule out every packing.
pub(super) fn refutes<const W: usize>(question: Question<W>) -> bool {
    let demands = demands(question);
    let (mut weights, mut moves): (ByCell<f32>, ByCell<f32>) = ([0.0; _], [0.0; _]);
    let cells = Vec::from_iter(question.position.free.indices());
    for step in 0..STEPS {
        if step % 8 == 0 && is_proof(&demands, &weights) {
            return true;
        }
        let cover = cover(&demands, &weights);
        for &cell in &cells {
            let push = STEP_SIZE * (cover[cell] / TARGET_COVER).ln().max(-1.0);
            moves[cell] = (MOMENTUM * moves[cell] + push).max(-weights[cell]);
            weights[cell] += moves[cell];
        }
    }
    false
}

/// One demand for each shape, and one for the piece that must beat the pin.
fn demands<const W: usize>(question: Question<W>) -> Vec<Demand> {
    let Question {
        stock,
        mut position,
        pin,
    } = question;
    let demand = |shape: &Shape<W>, pieces, anchors: PackedGrid<W>| {
        let cells = |anchor| {
            let mut cells = shape.stencil.placed_at(anchor).indices();
            array::from_fn(|_| cells.next().expect("a piece has its cells") as u8)
        };
        Demand {
            pieces,
            placements: anchors.indices().map(cells).collect(),
        }
    };
    let mut demands = Vec::new();
    if let Some(pin) = pin {
        let shape = stock.shape(pin.shape);
        demands.push(demand(shape, 1, question.anchors_before(pin)));
        position.left = position.left.without_one_of(shape.pieces);
    }
    for shape in stock.shapes_in(position.left) {
        demands.push(demand(
            shape,
            shape.count_in(position.left),
            shape.fits(position.free),
        ));
    }
    demands
}

fn is_proof(demands: &[Demand], weights: &ByCell<f32>) -> bool {
    let weights = weights.map(|weight| u64::from((weight * PRECISION) as u32));
    let weigh = |cells: &[u8; CELLS]| cells.iter().map(|&cell| weights[usize::from(cell)]).sum();
    let needed: Option<u64> = demands
        .iter()
        .map(|demand| {
            let lightest: u64 = demand.placements.iter().map(weigh).min()?;
            Some(demand.pieces as u64 * lightest)
        })
        .sum();
    needed.is_none_or(|needed| needed > weights.iter().sum())
}

/// How often each cell is covered, if a placement's share of its pieces falls off exponentially
/// with its weight.
fn cover(demands: &[Demand], weights: &ByCell<f32>) -> ByCell<f32> {
    let appeal = weights.map(|weight| {
        if weight > 0.0 {
            f64::from(-weight).exp()
        } else {
            1.0
        }
    });
    let share = |cells: &[u8; CELLS]| {
        cells
            .iter()
            .map(|&cell| appeal[usize::from(cell)])
            .product::<f64>()
    };
    let mut cover = [0.0; _];
    for demand in demands {
        let scale = demand.pieces as f64 / demand.placements.iter().map(share).sum::<f64>();
        for cells in &demand.placements {
            let amount = (scale * share(cells)) as f32;
            cells
                .iter()
                .for_each(|&cell| cover[usize::from(cell)] += amount);
        }
    }
    cover
}
