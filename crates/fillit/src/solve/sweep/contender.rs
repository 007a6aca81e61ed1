//! One face for the kinds of search that can prove a hard question impossible.

use super::outlines::{Builder, Pricing};
use super::search::{Opening, Sweep};
use crate::solve::pool::Pool;
use crate::solve::question::{Question, Verdict};

/// A search in one direction.
pub(super) enum Contender {
    Sweep(Sweep),
    /// A graph of outlines that is being built, and one that is being priced.
    Builder(Builder),
    Pricing(Pricing),
}

impl Contender {
    /// Goes on with `question`. Unless it is a finished graph, only the pin may have changed, to a
    /// harder one.
    pub fn ask<const W: usize>(&mut self, question: Question<W>) {
        match (self, question.pin, question.lenient().pin) {
            (Self::Sweep(sweep), Some(pin), _) => sweep.set_pin(pin),
            (Self::Builder(builder), _, Some(pin)) => builder.set_pin(pin),
            (Self::Pricing(pricing), ..) => pricing.ask(question),
            _ => {}
        }
    }

    /// A guess at the work ahead, only for comparing contenders in a turn with this `budget`.
    pub fn outlook(&self, budget: usize) -> f64 {
        match self {
            Self::Sweep(sweep) => sweep.outlook(),
            Self::Builder(builder) => builder.outlook(),
            Self::Pricing(pricing) if pricing.is_due(budget) => pricing.outlook(),
            Self::Pricing(_) => f64::INFINITY,
        }
    }

    /// Whether it is likely to finish soon.
    pub fn is_near_its_end(&self) -> bool {
        match self {
            Self::Sweep(sweep) => sweep.is_past_its_widest(),
            Self::Builder(builder) => builder.is_well_under_way(),
            Self::Pricing(pricing) => pricing.is_fresh(),
        }
    }

    /// Whether its next step can keep several threads busy.
    pub fn is_wide(&self) -> bool {
        match self {
            Self::Sweep(sweep) => sweep.is_wide(),
            Self::Builder(builder) => builder.is_wide(),
            Self::Pricing(_) => true,
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Sweep(sweep) => sweep.bytes(),
            Self::Builder(builder) => builder.bytes(),
            Self::Pricing(pricing) => pricing.bytes(),
        }
    }

    /// The spare memory that it would like for its next step.
    pub fn appetite(&self) -> usize {
        match self {
            // A step may use most of the spare memory, and a wide layer at most doubles.
            Self::Sweep(sweep) => 3 * sweep.bytes(),
            Self::Builder(builder) => builder.appetite(),
            Self::Pricing(pricing) => pricing.appetite(),
        }
    }

    /// Whether it is not likely to finish in `bytes` of memory. A sweep finishes in any.
    pub fn outgrows(&self, bytes: usize) -> bool {
        match self {
            Self::Sweep(_) => false,
            Self::Builder(builder) => builder.outgrows(bytes),
            Self::Pricing(pricing) => pricing.bytes() + pricing.appetite() > bytes,
        }
    }

    /// Takes a step, and adds what that cost to `work`.
    pub fn step(&mut self, pool: &Pool, spare_bytes: usize, work: &mut usize) -> Verdict<Opening> {
        match self {
            Self::Sweep(sweep) => sweep.step(pool, spare_bytes, work),
            Self::Builder(builder) => {
                builder.step(pool, work);
                Verdict::Undecided
            }
            Self::Pricing(pricing) => pricing.step(pool, spare_bytes, work).map(Opening::whole),
        }
    }
}
