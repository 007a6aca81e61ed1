//! The command line.

use std::ffi::OsString;

use clap::Parser;
use command_line::{Parsed, one_of, within};

use crate::{Level, Settings, Wrap};

const EXAMPLES: &str = "\
Examples:
  filler_vm -f maps/filler/map00 -p1 filler_player -p2 'filler_player --level easy' > game.txt
  filler_player --analyse < game.txt";

/// Plays either seat of Filler on stdin and stdout, under our referees or either school's own
#[derive(Parser)]
#[command(name = "filler_player", version, after_help = EXAMPLES)]
struct Args {
    /// How well to play: any legal move, one move ahead, or a search
    #[arg(long, default_value = "hard", value_parser = one_of(&["easy", "medium", "hard"], level))]
    level: Level,
    /// Multiplies the search for each move: 0 to 1000
    #[arg(long, value_name = "X", default_value = "1", value_parser = within(0.0..=1000.0))]
    effort: f64,
    /// When to lay a piece across an edge, as only 42's referee allows; answer waits until the enemy has
    #[arg(long, value_name = "WHEN", default_value = "answer")]
    #[arg(value_parser = one_of(&["never", "answer", "always"], wrap))]
    wrap: Wrap,
    /// Seeds the player's own generator
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Never cut a move short, so that a game repeats on a loaded machine
    #[arg(long)]
    no_clock: bool,
    /// Judge each move of the transcript on stdin, in lines of JSON
    #[arg(long, alias = "analyze")]
    analyse: bool,
}

/// The command line, for its manual page and completions.
pub fn command() -> clap::Command {
    command_line::definition::<Args>()
}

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
        let args: Args = match command_line::parse(args)? {
            Parsed::Args(args) => args,
            Parsed::Help(text) | Parsed::Version(text) => return Ok(Self::Print(text.leak())),
        };
        let settings = Settings {
            level: args.level,
            effort: args.effort,
            seed: args.seed,
            watch_clock: !args.no_clock,
            ..Settings::default()
        };
        let command = if args.analyse {
            Self::Analyse
        } else {
            Self::Play
        };
        Ok(command(settings, args.wrap))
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
