//! Sockets and pipes, and the lines that come through them.

mod channel;
mod connection;
mod inbox;
mod listeners;

pub(crate) use channel::Channel;
pub(crate) use connection::{Connection, Departure, TOTAL_OUTPUT_LIMIT};
pub(crate) use inbox::Inbox;
pub(crate) use listeners::{Listeners, turn_away};
