//! A judge's view of every move, and what is made of it.

mod annotate;
mod blame;
mod chances;
mod game;
mod habit;
mod index;
mod judge;
mod report;
mod retry;
mod summary;

pub(crate) use game::Analysis;
pub(crate) use report::report;
pub(crate) use summary::sum_up;
