//! The command line.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;

use clap::Parser;
use spectator::games::Wording;

const KEYS_AND_EXAMPLES: &str = "\
In a terminal it plays the game, and follows a pipe. Elsewhere it prints the last position.

Keys:
  Space        pause or play      Up, Down       faster, slower
  Left, Right  one step           PgUp, PgDn     a tenth of the game
  Home, End    start, end         12, Enter      go to turn 12
  P, N         to an event        [, ]           to a round
  T            who reaches what   Ctrl-L, Q      redraw, quit

Examples:
  filler_vm -f maps/filler/map01 -p1 filler_player -p2 filler_player | replay
  bomb_server --bot bomb_bot --bot bomb_bot --record - | replay --serve
  replay game.txt --analyse";

/// Shows or analyses a Filler transcript or a Bomb record
#[derive(Debug, Parser)]
#[command(name = "replay", version, after_help = KEYS_AND_EXAMPLES)]
pub struct Args {
    /// The game, which may be gzipped; - is stdin. With --bot, a tournament's folder
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    /// Write a self-contained web page instead; - is stdout
    #[arg(long, value_name = "PAGE", group = "output")]
    pub(crate) html: Option<PathBuf>,
    /// Serve the page, and follow the game as it is played [default: a free port on loopback]
    #[arg(long, value_name = "ADDRESS:PORT", group = "output", num_args = 0..=1, default_missing_value = ANY_PORT)]
    pub(crate) serve: Option<String>,
    /// Print what the player was sent on turn N, counted from 1
    #[arg(long, value_name = "N", group = "output", conflicts_with = "analyse", value_parser = turn)]
    pub(crate) turn: Option<usize>,
    /// Have --turn print what the bots wrote to stderr on that turn
    #[arg(long, requires = "turn")]
    pub(crate) stderr: bool,
    /// Bomb: whose state --turn prints [default: 0]
    #[arg(long, value_name = "ID")]
    pub(crate) player: Option<usize>,
    /// Have every move judged: chances to win, the worst moves, and better ones
    #[arg(long, alias = "analyze")]
    pub(crate) analyse: bool,
    /// Print the analysis as one line of JSON
    #[arg(long, group = "output", requires = "analyse")]
    pub(crate) json: bool,
    /// Sum up how this bot loses, over a tournament's kept games
    #[arg(long, value_name = "LABEL", group = "output", requires = "analyse")]
    pub(crate) bot: Option<String>,
    /// The most losses that --bot judges, spread evenly over the tournament
    #[arg(long, value_name = "N", default_value = "20")]
    pub(crate) losses: NonZero<usize>,
    /// Rename the players: give it once for each seat, in order
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<String>,
    /// Show this in place of the map's name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

const ANY_PORT: &str = "127.0.0.1:0";

impl Args {
    /// Refuses what clap has no rule for, and reads `--serve FILE` as it was meant.
    pub(crate) fn checked(mut self) -> Result<Self, &'static str> {
        let is_file = |word: &mut String| word == "-" || PathBuf::from(&word).exists();
        if self.reads_stdin()
            && let Some(file) = self.serve.take_if(is_file)
        {
            (self.file, self.serve) = (file.into(), Some(ANY_PORT.to_owned()));
        }
        if self.player.is_some() && self.turn.is_none() {
            Err("--player goes with --turn")
        } else if self.bot.is_some() && self.reads_stdin() {
            Err("--bot needs a tournament's folder")
        } else if self.bot.is_none() && self.analyse && self.file.is_dir() {
            Err("to analyse a tournament's folder, name a bot with --bot")
        } else if self.reads_stdin() && io::stdin().is_terminal() {
            Err("name a file, or pipe a game in")
        } else if (self.html.as_ref()).is_some_and(|it| cli::would_overwrite(it, &self.file)) {
            Err("the page would overwrite the game")
        } else {
            Ok(self)
        }
    }

    pub(crate) fn wording(&self) -> Wording {
        Wording {
            names: self.names.clone(),
            title: self.title.clone(),
            ..Wording::default()
        }
    }

    fn reads_stdin(&self) -> bool {
        self.file.as_os_str() == "-"
    }
}

fn turn(text: &str) -> Result<usize, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or("turns count from 1")
}
