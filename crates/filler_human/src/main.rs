//! The `filler_human` program.

use std::process::ExitCode;

use clap::Parser;

/// Play Filler by hand. Give this program to a referee as either player.
///
/// Arrows or the mouse move the piece, Tab goes through the legal places, Enter or a click puts it
/// down, and h gives a hint. The referee must allow you time: -t 0 is no limit for ours.
#[derive(Parser)]
#[command(version, verbatim_doc_comment, after_help = EXAMPLES)]
struct Args {}

const EXAMPLES: &str = "\
Examples:
  filler_vm -q -t 0 -f maps/filler/map00 -p1 ./filler_human -p2 './filler_player --level easy'
  game_engine -q -t 0 -f maps/anfield/map00 -p1 ./filler_player -p2 ./filler_human";

fn main() -> ExitCode {
    Args::parse();
    match filler_human::play() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli_manners::report("filler_human", error);
            ExitCode::FAILURE
        }
    }
}
