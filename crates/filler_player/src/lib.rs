//! Plays Filler.

mod budget;
mod game;
mod hard;
mod medium;
mod options;
mod player;
mod position;

pub use game::{GameError, play};
pub use hard::{Learned, Weights, learn};
pub use options::Request;
pub use player::{Level, Player, Settings};
