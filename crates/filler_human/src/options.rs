//! The command line.

use clap::Parser;

const NOTES: &str = "\
Give this program to a referee as either player. Arrows or the mouse move the piece, Tab goes
through the legal places, Enter or a click puts it down, and h gives a hint. The referee must allow
you time: -t 0 is no limit for ours.

Examples:
  filler_vm -q -t 0 -f maps/filler/map00 -p1 filler_human -p2 'filler_player --level easy'
  game_engine -q -t 0 -f maps/anfield/map00 -p1 ./filler_player -p2 ./filler_human";

/// Lets you play Filler by hand
#[derive(Debug, Parser)]
#[command(version, after_help = NOTES)]
pub struct Args {}
