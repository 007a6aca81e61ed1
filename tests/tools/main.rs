//! tournament, replay and mapgen, run from a shell as a user runs them.

mod desk;
mod docs;
mod finals;
mod hand_ins;
mod mapgen;
mod releases;
mod replay;
mod replay_screen;
mod stderr;
mod tournament;
mod tournament_contest;
mod tournament_limits;
mod tournament_log;
mod tournament_site;
mod workbench;
