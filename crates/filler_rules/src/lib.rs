//! The rules, piece dealer and wire format of Filler, as École 42 and 01-edu play it.
//! A [`Protocol`] says which, and a [`Driver`] runs a game.
//!
//! A move is the place of the piece's *corner*, the top-left cell of its box.
//!
//! ```
//! use filler_rules::{Dealer, Edges, Map, Protocol, Seat, seeded_words};
//!
//! let mut board = Map::read(Protocol::PLATEAU, b"O....\n.....\n....X\n")?.board();
//! let mut dealer = Dealer::new(Protocol::PLATEAU, board.size()).expect("a map has room for pieces");
//! let piece = dealer.deal(seeded_words(42));
//! let corner = board.legal_moves(Seat::One, &piece)[0];
//! board.place(Seat::One, &piece, corner, Edges::Strict)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod dealer;
mod driver;
mod map;
mod protocol;
mod seat;
pub mod wire;

pub use board::{Board, Edges, IllegalMove};
pub use dealer::{Dealer, Pieces, seeded_words};
pub use driver::Driver;
pub use map::{MAX_MAP_BYTES, MAX_SIZE, Map, MapError, NoStart};
pub use protocol::Protocol;
pub use seat::Seat;

/// Neither school has a way to resign. This move is illegal on every board, and our referees say what it means.
pub const RESIGNATION: grid_core::Point = grid_core::Point::new(4242, 4242);
