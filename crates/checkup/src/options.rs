//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use cli::{one_of, within};
use formats::Kind;

const EXAMPLES: &str = "\
The exit status is 0 if no check fails, 1 if one does, and 2 for a wrong call.

Examples:
  checkup filler mybot/
  checkup anfield 'python3 bot.py' --robots linux_robots
  checkup bomb 'stdio:node bot.mjs'
  checkup fillit ./fillit";

/// Tries your program on the inputs that programs like it get wrong, and says why it fails.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Args {
    /// What the program is: a fillit solver, a player for 42's Filler or for 01-edu's (anfield), or a Bomb bot
    #[arg(value_parser = one_of(Kind::names(), str::parse::<Kind>))]
    pub kind: Kind,
    /// Its folder or archive, or else how to start it; a Bomb bot on stdin and stdout has stdio: before that
    #[arg(required = true)]
    pub command: Vec<String>,
    /// Print one JSON object in place of the lines
    #[arg(long)]
    pub json: bool,
    /// Run just these checks, after the first ones that all others rest on
    #[arg(long, value_name = "CHECK,...", value_delimiter = ',')]
    pub only: Vec<String>,
    /// The folder for the inputs that show a failure
    #[arg(long, value_name = "DIR", default_value = "checkup-failures")]
    pub save: PathBuf,
    /// The time for a Filler move, a Bomb bot's start, or fillit on a tiny or bad file
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub time: Duration,
    /// Give a slow program fewer inputs, so as to end after about this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    pub budget: Duration,
    /// Another seed gives other positions and puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Filler: the most memory that a player may use
    #[arg(long, value_name = "MB", default_value_t = 1024)]
    pub memory: u64,
    /// Anfield: also play the school's audit against the robots in this folder
    #[arg(long, value_name = "DIR")]
    pub robots: Option<PathBuf>,
    /// Anfield: the games against each robot [default: 20, or fewer if they are slow]
    #[arg(long, value_name = "N", requires = "robots")]
    #[arg(value_parser = within(2..=10_000_u32))]
    pub games: Option<u32>,
    /// Bomb: the time for an answer
    #[arg(long, value_name = "MS", default_value_t = 250)]
    #[arg(value_parser = within(1..=60_000_u64))]
    pub tick_ms: u64,
    /// Bomb: where to listen for a bot that ignores BOMB_PORT
    #[arg(long, value_name = "N", default_value_t = bomb_rules::wire::DEFAULT_PORT)]
    pub port: u16,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok();
    let seconds = number.filter(|seconds| (0.01..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds from 0.01 to 86400")
}
