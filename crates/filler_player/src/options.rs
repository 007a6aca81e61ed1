//! The command line.

use std::io::{self, BufReader};

use clap::Parser;
use cli::{one_of, within};

use crate::{Level, Player, Settings, Wrap, analyse, play};

/// A whole turn of the largest standard map arrives in one read.
const INPUT_BUFFER: usize = 64 * 1024;

const EXAMPLES: &str = "\
Examples:
  filler_vm -f maps/filler/map00 -p1 filler_player -p2 'filler_player --level easy' > game.txt
  filler_player --analyse < game.txt";

/// Plays either seat of Filler on stdin and stdout, under our referees or either school's own
#[derive(Parser)]
#[command(name = "filler_player", version, after_help = EXAMPLES)]
pub struct Args {
    /// How well to play: from any legal move, by way of one move ahead, to a search
    #[arg(long, default_value = "hard", value_parser = one_of(["easy", "novice", "sloppy", "medium", "hard"], level))]
    level: Level,
    /// Multiplies the search for each move: 0 to 1000
    #[arg(long, value_name = "X", default_value = "1", value_parser = within(0.0..=1000.0))]
    effort: f64,
    /// When to lay a piece across an edge, as only 42's referee allows; answer waits until the enemy has
    #[arg(long, value_name = "WHEN", default_value = "answer")]
    #[arg(value_parser = one_of(["never", "answer", "always"], wrap))]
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

/// Does what the command line asks.
pub fn run(args: Args) -> Result<(), cli::Error> {
    let settings = Settings {
        level: args.level,
        effort: args.effort,
        seed: args.seed,
        watch_clock: !args.no_clock,
        ..Settings::default()
    };
    let (input, output) = (
        BufReader::with_capacity(INPUT_BUFFER, io::stdin().lock()),
        io::stdout().lock(),
    );
    if args.analyse {
        Ok(analyse(settings, args.wrap, input, output)?)
    } else {
        Ok(play(
            Player::new(settings).with_wrap(args.wrap),
            input,
            output,
        )?)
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
        "novice" => Ok(Level::Novice),
        "sloppy" => Ok(Level::Sloppy),
        "medium" => Ok(Level::Medium),
        "hard" => Ok(Level::Hard),
        _ => Err("the levels are easy, novice, sloppy, medium and hard"),
    }
}
