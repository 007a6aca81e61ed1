//! Answers a question from the graph of a sweep's *outlines*: its boards with their holes to spare,
//! but without the pieces left.
//!
//! Many positions share an outline, so the graph can be far smaller than the sweep. Every packing
//! is a path through it, but most paths use some shape too often. Putting [`prices`] on the shapes
//! usually rules out nearly all edges, [`tallies`] rule out more, and a plain search does the rest.
//!
//! A graph is built once, and then [answers](terms) the questions of every later letter.

mod arrivals;
mod builder;
mod digits;
mod earnings;
mod graph;
mod prices;
mod pricing;
mod prune;
mod search;
mod tallies;
mod terms;
#[cfg(test)]
mod tests;

pub(super) use builder::Builder;
pub(super) use pricing::Pricing;
