//! A player for the Bomb arena.
//!
//! A [`Bot`] turns the server's messages into commands, and [`run`] connects one to a server.
//! [`analyse`] judges the moves of a recorded game.

mod analysis;
mod bot;
mod client;
mod distances;
mod forecast;
mod hard;
mod level;
mod medium;
mod options;
mod situation;
mod sparring;

pub use analysis::{AnalysisError, analyse};
pub use bot::Bot;
pub use client::{ClientError, Ending, run};
pub use level::Level;
pub use options::{Args, Options};
