//! The built `bomb_bot`, against the built server and against broken ones.

mod broken_servers;
mod command_line;
mod games;
