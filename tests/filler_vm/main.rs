//! Runs the built `filler_vm`.

mod bad_players;
mod flags;
mod recorded;
mod surroundings;
mod table;
