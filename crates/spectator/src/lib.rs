//! How any game is shown.
//!
//! A [`Picture`] is one moment of a game, with nothing left in it of the rules. A game is stored as
//! the [`Frame`]s that lead from each picture to the next, and a [`Reel`] moves through them.
//! Each game has one adapter in [`games`], [`terminal`] draws any picture, and [`page`] writes a game for a browser.

mod aside;
mod cell;
mod frame;
pub mod games;
mod ground;
pub mod page;
mod patch;
mod picture;
mod reel;
pub mod terminal;

pub use aside::{Aside, Shape};
pub use cell::Cell;
pub use frame::{Changes, Event, EventKind, Frame};
pub use patch::Patch;
pub use picture::{Banner, Bomb, Card, Dealt, Figure, Moment, Picture, Setting, Who};
pub use reel::{Reel, Timed};
