//! Sockets, and the lines that come through them.

mod connection;
mod door;
mod inbox;

pub(crate) use connection::{Connection, Departure};
pub use door::ListenError;
pub(crate) use door::{Door, turn_away};
pub(crate) use inbox::Inbox;
