//! A neural network that gives a value to each cell of a region, on a grid of any size.
//!
//! Each cell has a *state* of sixteen numbers, which starts as the sum of its inputs' weights. A
//! *pass* then goes over the region line by line, and changes each state by the three states beside
//! it in the line before. That line has just been changed itself, so one pass carries news right
//! across the region, where a convolution would move it by one cell. The passes go down, right, up
//! and left in turn. Cells outside the region have no state, and so news has to go round them.
//!
//! Every sum has a fixed order and rounding, so that every processor gets the same bits and a game
//! replays anywhere.

mod adam;
mod backward;
mod file;
mod forward;
mod network;
mod picture;
#[cfg(test)]
mod tests;
mod vector;

pub use adam::Adam;
pub use forward::States;
pub use network::{Network, Place, Shape};
pub use picture::Picture;
