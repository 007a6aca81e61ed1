//! Plays Filler, and judges the moves of a game.

mod analysis;
mod budget;
mod game;
mod hard;
mod medium;
mod moves;
mod options;
mod player;
mod position;
mod torus;
mod transposed;
mod wrap;

pub use analysis::{AnalysisError, Analyst, Verdict, analyse};
pub use game::{GameError, play};
pub use hard::{Variety, Weights, learn_judge, learn_ownership};
pub use options::{Args, run};
pub use player::{Level, Player, Settings};
pub use wrap::Wrap;
