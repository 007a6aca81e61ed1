//! The one list of games, and every line that gridarena's programs write for each other.

mod account;
pub mod analysis;
mod digest;
mod game;
mod index;
mod line;
mod orders;
mod result;

pub use account::{Account, End};
pub use digest::Digest;
pub use game::{Game, Kind};
pub use index::KeptGame;
pub use line::{Line, LineError, to_line};
pub use orders::{Limits, Mount, Orders, Ruling, Sandbox, Seat, Terms};
pub use result::{Ending, Fault, GameSummary, MoveTimes, PlayerSummary, ranks};
