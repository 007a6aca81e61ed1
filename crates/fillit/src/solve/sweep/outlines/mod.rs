//! Answers a question from the graph of a sweep's *outlines*: its boards, without the pieces left.
//!
//! Many positions share an outline, so the graph can be far smaller than the sweep. Every packing
//! is a path through it, but most paths use some shape too often. Putting prices on the shapes rules
//! out nearly all edges, and a plain search does the rest.
//!
//! A graph is built once, and then [answers](terms) the questions of every later letter.

mod arrivals;
mod builder;
mod earnings;
mod expand;
mod graph;
mod prices;
mod pricing;
mod search;
mod terms;
#[cfg(test)]
mod tests;

pub(super) use builder::Builder;
pub(super) use pricing::Pricing;
