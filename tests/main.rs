//! The tests of the built programs. They are one executable, since each costs a link and a build.

#[path = "bomb_bot/main.rs"]
mod bomb_bot;
#[path = "bomb_server/main.rs"]
mod bomb_server;
#[path = "checkup/main.rs"]
mod checkup;
#[path = "filler_player/main.rs"]
mod filler_player;
#[path = "filler_vm/main.rs"]
mod filler_vm;
#[path = "fillit/main.rs"]
mod fillit;
#[path = "tools/main.rs"]
mod tools;
