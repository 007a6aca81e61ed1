//! The command line.

use std::ffi::OsString;

use lexopt::prelude::*;

use crate::{Level, Settings};

const MOST_EFFORT: f64 = 1000.0;

const HELP: &str = "\
usage: filler_player [--level LEVEL] [--effort X] [--seed N]

Plays either seat of a Filler game on stdin and stdout, under filler_vm, the original
referee or 01-edu's game_engine.

  --level LEVEL  easy (any legal move), medium (one move ahead) or hard (the default)
  --effort X     multiplies the thought for each move: 0 to 1000, and 1 by default
  --seed N       seeds the player's own generator: 0 by default
  -h, --help     print this text
  -V, --version  print the version

example:
  filler_vm -f maps/filler/map00 -p1 ./filler_player -p2 './filler_player --level easy'
";

/// What the command line asks for.
#[derive(Debug, PartialEq)]
pub enum Request {
    /// Play a game.
    Play(Settings),
    /// Print this text.
    Print(&'static str),
}

impl Request {
    /// Reads the arguments that follow the program's name.
    pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Self, lexopt::Error> {
        let mut settings = Settings::default();
        let mut parser = lexopt::Parser::from_args(args);
        while let Some(arg) = parser.next()? {
            match arg {
                Long("level") => settings.level = parser.value()?.parse_with(level)?,
                Long("effort") => settings.effort = parser.value()?.parse_with(effort)?,
                Long("seed") => settings.seed = parser.value()?.parse()?,
                Short('h') | Long("help") => return Ok(Self::Print(HELP)),
                Short('V') | Long("version") => {
                    return Ok(Self::Print(concat!(
                        "filler_player ",
                        env!("CARGO_PKG_VERSION"),
                        "\n"
                    )));
                }
                _ => return Err(arg.unexpected()),
            }
        }
        Ok(Self::Play(settings))
    }
}

fn level(name: &str) -> Result<Level, &'static str> {
    match name {
        "easy" => Ok(Level::Easy),
        "medium" => Ok(Level::Medium),
        "hard" => Ok(Level::Hard),
        _ => Err("the levels are easy, medium and hard"),
    }
}

fn effort(text: &str) -> Result<f64, String> {
    let effort = text
        .parse()
        .ok()
        .filter(|effort| (0.0..=MOST_EFFORT).contains(effort));
    effort.ok_or_else(|| format!("the effort is a number from 0 to {MOST_EFFORT}"))
}
