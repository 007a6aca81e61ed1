//! The library, in games that are played in this process.

mod analysis;
mod positions;
