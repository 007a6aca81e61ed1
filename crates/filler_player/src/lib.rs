//! Plays Filler.

mod budget;
mod game;
mod hard;
mod medium;
mod options;
mod player;
mod position;
mod vectors;

pub use game::{GameError, play};
pub use hard::Weights;
pub use options::Request;
pub use player::{Level, Player, Settings};
