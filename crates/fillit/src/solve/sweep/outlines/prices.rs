//! What each shape is worth to a path.
//!
//! Any prices are sound, but good ones are high for the shapes that are hard to fit. They are found
//! by *Lagrangian relaxation*: take the path that earns most, and lower the price of each shape
//! that it uses more often than the puzzle has it.

use std::mem;

use crate::solve::piece_set::PieceSet;
use crate::solve::sweep::board::{ByLabel, LABELS};
use crate::solve::sweep::scan::Scan;

/// A shape that a puzzle has many of is usually the hard one to fit. Starting it dearer spares
/// about five rounds, and those on the largest graphs.
const FIRST_PRICE: f32 = 100.0;
const PRICE_PER_TWIN: f32 = 5.0;
const MEAN: f32 = 128.0;
/// No price is higher, so that the earnings of the longest path fit in 16 bits.
const HIGHEST: f32 = 400.0;
/// How far a price moves for each piece too many. It has halved after [`HALF_LIFE`] rounds.
const STEP: f32 = 8.0;
const HALF_LIFE: f32 = 8.0;
/// After this many rounds the steps are long again, since varied prices rule out most.
const CYCLE: usize = 64;
/// How much of a price's last move is repeated.
const MOMENTUM: f32 = 0.7;

/// The prices of one round.
pub struct Prices {
    /// What each move earns.
    pub of: ByLabel<i16>,
    /// What every packing earns.
    pub total: i16,
}

/// The search for good prices.
pub struct Ascent {
    shapes: Vec<Priced>,
    pub rounds: usize,
}

struct Priced {
    pieces: f32,
    price: f32,
    /// The running mean of how many pieces too many the best paths use, in standard deviations.
    excess: f32,
}

impl Ascent {
    pub fn new(scan: &Scan, left: PieceSet) -> Self {
        let shapes = scan.shapes.iter().map(|shape| {
            let pieces = (shape.pieces & left).count() as f32;
            Priced {
                pieces,
                price: FIRST_PRICE + PRICE_PER_TWIN * pieces,
                excess: 0.0,
            }
        });
        Self {
            shapes: shapes.collect(),
            rounds: 0,
        }
    }

    /// Starts again with the pieces `left`, from the prices so far.
    pub fn restart(&mut self, scan: &Scan, left: PieceSet) {
        let old = mem::replace(self, Self::new(scan, left));
        for (shape, old) in self.shapes.iter_mut().zip(old.shapes) {
            shape.price = old.price;
        }
    }

    pub fn prices(&self) -> Prices {
        let (mut of, mut total) = ([0; LABELS], 0);
        for (price, shape) in of.iter_mut().zip(&self.shapes) {
            *price = shape.price.clamp(0.0, HIGHEST) as i16;
            total += *price * shape.pieces as i16;
        }
        Prices { of, total }
    }

    /// Moves the prices against a path that makes each move as often as `used` says.
    pub fn adjust(&mut self, used: ByLabel<f32>) {
        let pieces = self.sum(|shape| shape.pieces);
        let scale = pieces / used[..self.shapes.len()].iter().sum::<f32>().max(1.0);
        let step = STEP / (1.0 + (self.rounds % CYCLE) as f32 / HALF_LIFE);
        for (shape, used) in self.shapes.iter_mut().zip(used) {
            let excess = (used * scale - shape.pieces) / shape.pieces.sqrt().max(1.0);
            shape.excess = MOMENTUM * shape.excess + (1.0 - MOMENTUM) * excess;
            shape.price -= step * shape.excess;
        }
        let drift = self.sum(|shape| shape.pieces * shape.price) / pieces - MEAN;
        self.shapes
            .iter_mut()
            .for_each(|shape| shape.price -= drift);
        self.rounds += 1;
    }

    fn sum(&self, term: impl Fn(&Priced) -> f32) -> f32 {
        self.shapes.iter().map(term).sum()
    }
}
