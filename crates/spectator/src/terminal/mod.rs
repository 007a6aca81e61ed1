//! Showing a picture in a terminal: taking it over, reading its keys, and drawing the board.
//!
//! ```no_run
//! use std::{sync::Arc, time::Duration};
//!
//! use launch::Interrupts;
//! use spectator::terminal::{self, Board, Scale};
//!
//! # let picture = spectator::Picture::default();
//! let interrupts = Arc::new(Interrupts::watch(Duration::from_millis(500))?);
//! let (keyboard, mut canvas) = terminal::open(Arc::clone(&interrupts))?;
//! while keyboard.next(Duration::from_millis(200))?.is_none() {
//!     canvas.draw(|buffer| {
//!         let scale = Scale::squeezing(picture.size(), buffer.area);
//!         Board::new(&picture).draw(scale, buffer.area, buffer);
//!     })?;
//! }
//! # Ok::<(), std::io::Error>(())
//! ```

mod board;
mod guard;
mod keys;
mod layout;
mod scale;
mod sprites;
pub mod theme;

pub use board::Board;
pub use guard::{Canvas, Keyboard, open};
pub use layout::{centred, fitted, key_line, panel, pop_up};
pub use scale::Scale;
