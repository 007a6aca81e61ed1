//! How any game is shown.
//!
//! A [`Picture`] is one moment of a game, with nothing left in it of the rules. A game is stored as
//! the [`Frame`]s that lead from each picture to the next, and a [`Reel`] moves through them.
//! Each game has one adapter in [`games`], and [`terminal`] draws any picture.

mod cell;
mod frame;
pub mod games;
mod ground;
mod patch;
mod picture;
mod reel;
pub mod terminal;

pub use cell::Cell;
pub use frame::{Changes, Event, EventKind, Frame};
pub use patch::Patch;
pub use picture::{Banner, Bomb, Card, Dealt, Figure, Moment, Picture, Setting, Who};
pub use reel::{Reel, Timed};
