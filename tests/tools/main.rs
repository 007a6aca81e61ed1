//! tournament, replay and mapgen, run from a shell as a user runs them.

mod desk;
mod docs;
mod mapgen;
mod replay;
mod replay_screen;
mod tournament;
mod tournament_contest;
mod tournament_limits;
mod tournament_log;
