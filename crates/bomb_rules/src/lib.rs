//! The rules and wire format of the Bomb arena, shared by its server and its bots.
//!
//! A [`Map`] is what a file holds. A [`Round`] plays it tick by tick on a [`Field`] of floor, stones
//! and bombs. [`wire`] has the bytes that pass between the server and its clients.
//! A [`Driver`] plays a round with no server, and a [`record`] keeps a game for showing again.
//!
//! ```
//! use bomb_rules::{Command, Map, Round};
//! use rand::SeedableRng;
//!
//! let map = Map::parse(b"100\n1x4\npp#.\n")?;
//! let mut round = Round::with_players_at(&map, map.spawns().take(1));
//! let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
//! round.play_tick(&[Command::Bomb], &mut rng);
//! while !round.is_over() {
//!     round.play_tick(&[Command::Wait], &mut rng);
//! }
//! assert_eq!((round.tick(), round.players()[0].points), (5, 10));
//! # Ok::<(), bomb_rules::MapError>(())
//! ```

mod command;
mod driver;
mod field;
mod map;
mod map_file;
pub mod record;
mod round;
pub mod wire;

pub use command::Command;
pub use driver::Driver;
pub use field::{Bomb, FUSE, Field, Hit, REACH};
pub use map::{MAX_SIDE, Map, Tile};
pub use map_file::{MAX_MAP_BYTES, MapError, MapFault};
pub use round::{Blasts, Death, Player, PlayerId, Round, STALEMATE_TICKS, STONE_POINTS};
