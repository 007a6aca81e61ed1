//! One face for the kinds of search that can prove a hard question impossible.

use super::expand::Workspace;
use super::outlines::{Builder, Pricing};
use super::search::{Opening, Sweep};
use crate::solve::question::Verdict;
use crate::solve::stock::Placement;

/// A search in one direction.
pub(super) enum Contender {
    Sweep(Sweep),
    /// A graph of outlines that is being built, and one that is being priced.
    Builder(Builder),
    Pricing(Pricing),
}

impl Contender {
    /// Goes on with a pin that is at least as hard.
    pub fn set_pin(&mut self, pin: Placement) {
        match self {
            Self::Sweep(sweep) => sweep.set_pin(pin),
            Self::Builder(builder) => builder.set_pin(pin),
            Self::Pricing(pricing) => pricing.set_pin(pin),
        }
    }

    /// A guess at the work ahead, only for comparing contenders.
    pub fn outlook(&self) -> f64 {
        match self {
            Self::Sweep(sweep) => sweep.outlook(),
            Self::Builder(builder) => builder.outlook(),
            Self::Pricing(_) => 0.0,
        }
    }

    /// Whether it has less work ahead than behind.
    pub fn is_near_its_end(&self) -> bool {
        match self {
            Self::Sweep(sweep) => sweep.is_past_its_widest(),
            Self::Builder(builder) => builder.is_half_way(),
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
            Self::Builder(builder) => builder.peak_bytes() > bytes,
            Self::Pricing(pricing) => pricing.bytes() + pricing.appetite() > bytes,
        }
    }

    pub fn step(&mut self, workspace: &mut Workspace, spare_bytes: usize) -> Verdict<Opening> {
        match self {
            Self::Sweep(sweep) => sweep.step(workspace, spare_bytes),
            Self::Builder(builder) => {
                builder.step(workspace.lend());
                Verdict::Undecided
            }
            Self::Pricing(pricing) => pricing.step(workspace.lend()).map(|placements| Opening {
                placements,
                pin: None,
                is_earliest: false,
            }),
        }
    }

    /// The same, but a graph that is built goes on to be priced.
    pub fn promoted(self) -> Self {
        match self {
            Self::Builder(builder) if builder.is_done() => Self::Pricing(builder.finish()),
            other => other,
        }
    }
}
