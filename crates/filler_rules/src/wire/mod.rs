//! The text that passes between a referee and a player, in both directions.
//!
//! A referee writes a [`greeting`] and then turns from a [`BoardText`], and reads each [`Reply`].
//! A player gets each [`Turn`] from a [`Reader`], and answers with [`Dialect::reply`].

pub mod anfield;
mod dialect;
mod lines;
mod reader;
mod remark;
mod reply;
pub mod transcript;
mod writer;

pub use dialect::Dialect;
pub(crate) use dialect::read_row;
pub use reader::{Message, Problem, ReadError, Reader, Turn};
pub use remark::{Crash, Fault, Layout, Remark};
pub use reply::{MAX_REPLY_BYTES, Reply, leading_integer, quoted};
pub use writer::{BoardText, greeting, write_piece};

const GREETING: &str = "$$$ exec p";
const PIECE: &str = "Piece";
