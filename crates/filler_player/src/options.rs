//! The command line.

use std::ffi::OsString;

use lexopt::prelude::*;

use crate::{Level, Settings, Wrap};

const MOST_EFFORT: f64 = 1000.0;

const HELP: &str = "\
usage: filler_player [--level LEVEL] [--effort X] [--wrap WHEN] [--seed N] [--no-clock]
       filler_player --analyse [--effort X] [--wrap always] [--seed N] < TRANSCRIPT

Plays either seat of a Filler game on stdin and stdout, under filler_vm, game_engine
or either school's own referee.

  --level LEVEL  easy (any legal move), medium (one move ahead) or hard (the default)
  --effort X     multiplies the thought for each move: 0 to 1000, and 1 by default
  --wrap WHEN    when to lay a piece across an edge, as only Ecole 42's referee allows:
                 never, answer (once the enemy has; the default) or always
  --seed N       seeds the player's own generator: 0 by default
  --no-clock     never cut a move short, so that a game repeats on a loaded machine
  --analyse      judge each move of a referee's transcript, in lines of JSON
  -h, --help     print this text
  -V, --version  print the version

example:
  filler_vm -f maps/filler/map00 -p1 ./filler_player -p2 './filler_player --level easy'
";
const VERSION: &str = concat!("filler_player ", env!("CARGO_PKG_VERSION"), "\n");

/// What the command line asks for.
#[derive(Debug, PartialEq)]
pub enum Command {
    /// Play a game.
    Play(Settings, Wrap),
    /// Judge a transcript.
    Analyse(Settings, Wrap),
    /// Print this text.
    Print(&'static str),
}

impl Command {
    /// Reads the arguments that follow the program's name.
    pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Self, lexopt::Error> {
        let (mut settings, mut when) = (Settings::default(), Wrap::default());
        let mut command: fn(Settings, Wrap) -> Self = Self::Play;
        let mut parser = lexopt::Parser::from_args(args);
        while let Some(arg) = parser.next()? {
            match arg {
                Long("level") => settings.level = parser.value()?.parse_with(level)?,
                Long("effort") => settings.effort = parser.value()?.parse_with(effort)?,
                Long("wrap") => when = parser.value()?.parse_with(wrap)?,
                Long("seed") => settings.seed = parser.value()?.parse()?,
                Long("no-clock") => settings.watch_clock = false,
                Long("analyse" | "analyze") => command = Self::Analyse,
                Short('h') | Long("help") => return Ok(Self::Print(HELP)),
                Short('V') | Long("version") => return Ok(Self::Print(VERSION)),
                _ => return Err(arg.unexpected()),
            }
        }
        Ok(command(settings, when))
    }
}

/// What a command line with neither `--wrap` nor `--analyse` asks for.
#[deprecated = "use `Command`"]
#[derive(Debug, PartialEq)]
pub enum Request {
    /// Play a game.
    Play(Settings),
    /// Print this text.
    Print(&'static str),
}

#[allow(deprecated)]
impl Request {
    /// Reads the arguments that follow the program's name.
    pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Self, lexopt::Error> {
        match Command::parse(args)? {
            Command::Play(settings, Wrap::Answer) => Ok(Self::Play(settings)),
            Command::Print(text) => Ok(Self::Print(text)),
            _ => Err("--wrap and --analyse need `Command::parse`".into()),
        }
    }
}

fn wrap(name: &str) -> Result<Wrap, &'static str> {
    match name {
        "never" => Ok(Wrap::Never),
        "answer" => Ok(Wrap::Answer),
        "always" => Ok(Wrap::Always),
        _ => Err("the choices are never, answer and always"),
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
