//! Runs the built `filler_vm`, `game_engine` and `filler_human`.

mod bad_players;
mod by_hand;
mod faults;
mod flags;
mod game_engine;
mod outputs;
mod play_on;
mod recorded;
mod surroundings;
mod table;
mod terminal;
