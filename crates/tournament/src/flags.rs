//! The flags, as they are typed.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Parser;
use cli::{one_of, within};
use formats::Game;
use league::{Shard, Template};
use statistics::Sprt;

pub(crate) const MOST_GAMES: u64 = 1_000_000;
const MOST_MB: u64 = 1 << 30;
const HOUR: f64 = 3600.0;
const ANY_LOOPBACK_PORT: &str = "127.0.0.1:0";
pub(crate) const OTHER_JOBS: [&str; 3] = ["finals", "rerun", "report"];

/// What makes no sense for one bot alone.
const SOLO: [&str; 7] = [
    "operands", "entrants", "roster", "watch", "seats", "gauntlet", "shard",
];

const USAGE: &str = "\
tournament filler|anfield|bomb [OPTIONS] BOT BOT...
       tournament filler|anfield|bomb [OPTIONS] --entrants DIR | --roster FILE
       tournament filler|anfield|bomb [OPTIONS] --ladder DIR | --tune COMMAND
       tournament finals [--top N] [--games N] [OPTIONS FOR THE RESULTS] LOG
       tournament report [OPTIONS FOR THE RESULTS] LOG...
       tournament rerun [--json] [--record FILE] LOG NUMBER";
const NOTES: &str = "\
A bot is a command, or a folder or archive that is built and frozen.
Each seed is played once for each rotation of the seats.

Examples:
  tournament filler --games 20 filler_player 'easy:filler_player --level easy'
  tournament filler --ladder mybot --log ladder.jsonl
  tournament filler --tune './bot.py --depth {depth=3:1..6}' --log tune.jsonl
  tournament bomb --entrants handed-in --seats 4 --log league.jsonl --site site --serve --watch";

/// Plays bots against each other, and rates them
#[derive(Parser)]
#[command(name = "tournament", version, override_usage = USAGE, after_help = NOTES)]
pub struct Args {
    /// filler is 42's Filler, and anfield is 01-edu's; finals plays a knockout after a league, report shows logs, and rerun plays a logged game again
    #[arg(value_parser = one_of(Game::ALL.map(Game::name).into_iter().chain(OTHER_JOBS), str::parse::<String>))]
    pub(crate) game: Option<String>,
    /// A command, a folder or an archive, perhaps after LABEL:; for report, a log
    #[arg(value_name = "BOT")]
    pub(crate) operands: Vec<OsString>,
    #[command(flatten)]
    pub(crate) play: PlayFlags,
    #[command(flatten)]
    pub(crate) rules: RuleFlags,
    #[command(flatten)]
    pub(crate) results: ResultFlags,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "The games")]
pub(crate) struct PlayFlags {
    /// The entrants: each folder, .zip and .tar.gz in there; one that cannot start forfeits
    #[arg(long, value_name = "DIR")]
    pub entrants: Option<PathBuf>,
    /// Take in new and changed entrants while the contest runs, until Ctrl-C
    #[arg(long)]
    pub watch: bool,
    /// The entrants, one LABEL:COMMAND a line; one that cannot start forfeits
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Freeze this folder as a bot's next version, test it against the best so far, and rate it
    #[arg(long, value_name = "DIR", requires = "log", conflicts_with_all = SOLO)]
    pub ladder: Option<String>,
    /// What to call that version [default: v1, v2 and so on]
    #[arg(long = "as", value_name = "NAME", requires = "ladder", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub version_name: Option<String>,
    /// Tune each {NAME=START:LOW..HIGH} in this command
    #[arg(long, value_name = "COMMAND", conflicts_with_all = SOLO, conflicts_with_all = ["ladder", "sprt", "minutes"])]
    pub tune: Option<Template>,
    /// finals: how many bots take part [default: 8]
    #[arg(long, value_name = "N", value_parser = within(2..=128_usize))]
    pub top: Option<usize>,
    /// A map, a built-in map's name, random for a fresh one each pair, or - for stdin; repeatable
    /// [default: map00 or arena; random for --ladder and --tune]
    #[arg(long = "map", value_name = "FILE")]
    pub maps: Vec<PathBuf>,
    /// Games for each two bots on each map, rounded up to pairs; with --seats, the least for each
    /// bot on each map [default: 100; 20000 with --sprt, 400 for --ladder, 2000 for --tune, 4 for finals]
    #[arg(long, value_name = "N", value_parser = within(0..=MOST_GAMES))]
    pub games: Option<u64>,
    /// Play whole rounds for about this long
    #[arg(long, value_name = "N", value_parser = within(0.001..=1e6))]
    pub minutes: Option<f64>,
    /// Bomb: bots in a game [default: 2]
    #[arg(long, value_name = "N", value_parser = within(2..=100_usize))]
    pub seats: Option<usize>,
    /// The first bot against the rest, not all against all
    #[arg(long)]
    pub gauntlet: bool,
    /// Chooses the games' seeds [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Games at a time [default: a core for every two seats]
    #[arg(long, value_name = "N", value_parser = within(1..=1024_usize))]
    pub jobs: Option<usize>,
    /// Append a line for each game, and skip the games that it holds
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Play again the logged games that a busy machine spoilt, as is the default
    #[arg(long, hide = true)]
    pub replay_starved: bool,
    /// The longest that a hand-in's build may take [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = within(0.001..=24.0 * HOUR))]
    pub build_time: Option<f64>,
    /// Play only share I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "The rules")]
pub(crate) struct RuleFlags {
    /// The limit for one move [default: the referee's]
    #[arg(long, value_name = "SECONDS", value_parser = within(0.001..=HOUR))]
    pub time: Option<f64>,
    /// Extra time for a bot's first answer
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0..=HOUR))]
    pub startup: Option<f64>,
    /// The CPU time that a bot may use in a game
    #[arg(long, value_name = "SECONDS", value_parser = within(0.001..=HOUR))]
    pub cpu: Option<f64>,
    /// The memory that a bot may hold
    #[arg(long, value_name = "MB", value_parser = within(1..=MOST_MB))]
    pub memory: Option<u64>,
    /// Confine each bot and build with bubblewrap (Linux), as --entrants and --roster do
    #[arg(long)]
    pub sandbox: bool,
    /// Let the entrants run with your rights
    #[arg(long, overrides_with = "sandbox")]
    pub no_sandbox: bool,
    /// Let every sandbox read this folder; repeatable
    #[arg(long = "expose", value_name = "DIR")]
    pub exposed: Vec<PathBuf>,
    /// Filler: let pieces wrap round the top and left edges
    #[arg(long, overrides_with = "strict")]
    pub no_strict: bool,
    /// Filler: forbid that, as is the default
    #[arg(long, hide = true)]
    pub strict: bool,
    /// Filler: end a game once its winner is certain
    #[arg(long)]
    pub stop_when_decided: bool,
    /// Bomb: rounds in a game [default: 6]
    #[arg(long, value_name = "N")]
    pub rounds: Option<u32>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The results")]
pub(crate) struct ResultFlags {
    /// Stop once it is clear whether the first bot is ELO1 better, or only ELO0
    #[arg(long, value_name = "ELO0,ELO1")]
    pub sprt: Option<Sprt>,
    /// Print the command that replays each loss, or each of that bot
    #[arg(long, value_name = "LABEL", num_args = 0..=1, require_equals = true)]
    pub losses: Option<Option<String>>,
    /// The same for each game with a fault, won or lost
    #[arg(long, value_name = "LABEL", num_args = 0..=1, require_equals = true)]
    pub faults: Option<Option<String>>,
    /// Print the results as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Print the overall table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// What the site calls the event
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// rerun: write the game there, for replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Keep the games, and write a web site of the results
    #[arg(long, value_name = "DIR")]
    pub site: Option<PathBuf>,
    /// Drop the site's oldest games past this [default: none is dropped]
    #[arg(long, value_name = "MB", value_parser = within(1..=MOST_MB))]
    pub site_mb: Option<u64>,
    /// Serve the site until Ctrl-C [default: a free port on loopback]
    #[arg(long, value_name = "ADDR:PORT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = ANY_LOOPBACK_PORT)]
    pub serve: Option<String>,
}

/// The program's arguments, with `--serve` joined to the next word if that ends in a port. Any other
/// word there is a bot or a log.
pub fn arguments() -> Vec<OsString> {
    let ends_in_port = |word: &OsString| {
        let port = word.to_str().and_then(|word| word.rsplit(':').next());
        port.is_some_and(|port| port.parse::<u32>().is_ok())
    };
    let (mut words, mut joined) = (std::env::args_os().skip(1).peekable(), Vec::new());
    while let Some(mut word) = words.next() {
        if word == "--serve"
            && let Some(address) = words.next_if(ends_in_port)
        {
            word.extend(["=".into(), address]);
        }
        joined.push(word);
    }
    joined
}
