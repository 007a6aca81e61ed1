//! A Filler player that lets a person choose the moves. It talks to either school's referee on stdin
//! and stdout, like any player, and to the person on `/dev/tty`.

mod hand;
mod hint;
mod keys;
mod options;
mod screen;
mod session;
mod turns;
mod window;

pub use options::Args;
pub use session::{Error, play};
