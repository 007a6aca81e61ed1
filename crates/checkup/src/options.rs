//! The command line.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use cli::{one_of, within};
use formats::{Game, Kind};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const EXAMPLES: &str = "\
The exit status is 0 if no check fails, 1 if one does, and 2 for a wrong call.
With --entrants it is 0 once everyone has a mark.

Examples:
  checkup filler mybot/
  checkup anfield 'python3 bot.py' --robots linux_robots
  checkup bomb 'stdio:node bot.mjs'
  checkup fillit ./fillit
  checkup fillit --entrants handed-in/ --csv > marks.csv";

/// Tries your program on the inputs that programs like it get wrong, and says why it fails.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Args {
    /// What the program is: a fillit solver, a player for 42's Filler or for 01-edu's (anfield), or a Bomb bot
    #[arg(value_parser = one_of(Kind::names(), str::parse::<Kind>))]
    pub kind: Kind,
    /// Its folder or archive, or else how to start it; a Bomb bot on stdin and stdout has stdio: before that
    #[arg(required_unless_present = "entrants")]
    pub command: Vec<String>,
    /// Mark each folder and archive in this folder, in place of one program
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    pub entrants: Option<PathBuf>,
    /// Print the marks as CSV in place of the table
    #[arg(long, conflicts_with_all = ["command", "json"])]
    pub csv: bool,
    /// Print one JSON object for each program in place of the lines
    #[arg(long)]
    pub json: bool,
    /// Run just these checks, after the first ones that all others rest on
    #[arg(long, value_name = "CHECK,...", value_delimiter = ',')]
    pub only: Vec<String>,
    /// The folder for the inputs that show a failure, or for each student's feedback [default: checkup-failures, or checkup-feedback]
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Confine the program and its build, as --entrants does
    #[arg(long)]
    sandbox: bool,
    /// Let the hand-ins run with your rights
    #[arg(long, overrides_with = "sandbox")]
    no_sandbox: bool,
    /// Let the sandbox read this folder; repeatable
    #[arg(long = "expose", value_name = "DIR")]
    pub exposed: Vec<PathBuf>,
    /// The longest that a hand-in's build may take [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub build_time: Option<Duration>,
    /// The time for a Filler move, a Bomb bot's start, or fillit on a tiny or bad file
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub time: Duration,
    /// Give a slow program fewer inputs, so as to end after about this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    pub budget: Duration,
    /// Another seed gives other positions and puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The most memory that the program may use
    #[arg(long, value_name = "MB", default_value_t = 1024)]
    #[arg(value_parser = within(1..=1_u64 << 30))]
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

impl Args {
    pub(crate) fn save(&self) -> &Path {
        self.save
            .as_deref()
            .unwrap_or(Path::new(match self.entrants {
                Some(_) => "checkup-feedback",
                None => "checkup-failures",
            }))
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.sandbox || self.entrants.is_some() && !self.no_sandbox
    }

    /// Whether any of these checks is to run.
    pub(crate) fn wants(&self, checks: &[&str]) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| checks.contains(&name.as_str()))
    }

    pub(crate) fn random(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.seed)
    }

    /// The call that gives a student the same inputs and limits, with none of the teacher's paths.
    pub(crate) fn students_call(&self) -> String {
        let usual = Self::parse_from([crate::NAME, self.kind.name(), "."]);
        let flags = |it: &Self| {
            [
                format!(" --seed {}", it.seed),
                format!(" --time {}", it.time.as_secs_f64()),
                format!(" --budget {}", it.budget.as_secs_f64()),
                format!(" --memory {}", it.memory),
                format!(" --tick-ms {}", it.tick_ms),
            ]
        };
        let changed = flags(self)
            .into_iter()
            .filter(|it| !flags(&usual).contains(it));
        format!(
            "checkup {} .{}",
            self.kind.name(),
            String::from_iter(changed)
        )
    }

    pub(crate) fn is_for_bomb(&self) -> bool {
        self.kind == Kind::Game(Game::Bomb)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok();
    let seconds = number.filter(|seconds| (0.01..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds from 0.01 to 86400")
}
