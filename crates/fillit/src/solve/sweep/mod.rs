//! Breadth-first search across the board, one piece a step.
//!
//! All positions of a step are at hand together, so equal ones are searched once, and one can be
//! dropped when another has the same pieces left and all of its free cells.
//!
//! A [`beam`] and a graph of [`outlines`] cross the board in the same way, and keep less.

mod beam;
mod board;
mod breeder;
mod cells;
mod columns;
mod contender;
mod contenders;
mod dominance;
mod expand;
mod layer;
mod moves;
mod node;
mod outlines;
mod scan;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;
mod trail;

pub(super) use beam::{BEAM_BYTES, beam_search};
pub(super) use contenders::{Contenders, Turn};
pub(super) use scan::Scan;
pub(super) use search::Opening;
pub(super) use symmetry::Symmetry;
