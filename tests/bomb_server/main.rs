//! Runs the built `bomb_server`.

mod bad_bots;
mod bad_clients;
mod faults;
mod games;
mod launching;
mod recorded;
mod records;
mod screen;
mod surroundings;
mod table;
mod terminal;
