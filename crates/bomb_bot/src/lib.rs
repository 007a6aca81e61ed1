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
mod medium;
mod options;
mod situation;
mod sparring;

pub use analysis::{AnalysisError, analyse};
pub use bot::{Bot, Level};
pub use client::{ClientError, Ending, run};
#[allow(deprecated)]
pub use options::HELP;
pub use options::{Invocation, Options, command};
pub use sparring::Style;
