//! Runs the built `bomb_server`.

mod bad_bots;
mod bad_clients;
mod games;
mod recorded;
mod screen;
mod surroundings;
mod table;
mod terminal;
