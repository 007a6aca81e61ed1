//! The command line.

use std::ffi::OsString;
use std::num::ParseFloatError;
use std::path::PathBuf;

use clap::Parser;
use command_line::{Parsed, one_of, within};
use grid_core::Size;

use crate::job::Job;
use crate::{Defect, Impossible, Recipe};

const USAGE: &str = "\
mapgen fillit --pieces N [--shapes K] [--invalid KIND]
       mapgen filler --size ROWSxCOLS [--obstacles SHARE]
       mapgen anfield --size ROWSxCOLS
       mapgen bomb --size ROWSxCOLS [--players N]";
const EXAMPLE: &str = "\
Example:
  mapgen fillit --pieces 26 --seed 1 | fillit -";
const GAMES: &[&str] = &["fillit", "filler", "anfield", "bomb"];
const MOST_FILES: u64 = 100_000;
/// Enough for a defect to lie in the first piece, the last or between.
const PIECES_IF_INVALID: usize = 3;

pub enum Request {
    Print(String),
    Generate(Job, Option<u64>, Option<Batch>),
}

/// Files for consecutive seeds.
pub struct Batch {
    pub count: u64,
    pub folder: PathBuf,
}

/// Writes a fillit puzzle, or a map for 42's Filler, 01-edu's or Bomb, to stdout
#[derive(Parser)]
#[command(version, override_usage = USAGE, after_help = EXAMPLE)]
struct Args {
    /// What to write; anfield is 01-edu's Filler
    #[arg(value_parser = one_of(GAMES, str::parse::<String>))]
    game: Option<String>,
    /// From 1 to 26
    #[arg(long, value_name = "N")]
    pieces: Option<usize>,
    /// Use only K of the 19 shapes
    #[arg(long, value_name = "K")]
    shapes: Option<usize>,
    /// A file that a solver must refuse; `list` prints the kinds, and with `any` the seed chooses one
    #[arg(long, value_name = "KIND")]
    invalid: Option<String>,
    /// Up to 1000x1000 for Filler; 5x5 to 256x256 for Bomb
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    size: Option<Size>,
    /// The share of blocked cells, as 0.2 or 20% [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    obstacles: Option<f64>,
    /// The number of spawns [default: 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// The same seed gives the same text [default: a random one, reported on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write N files, for consecutive seeds, and print their paths
    #[arg(long, value_name = "N", value_parser = within(1..=MOST_FILES))]
    count: Option<u64>,
    /// The folder for those files [default: the current one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// The command line, for its manual page and completions.
pub fn command() -> clap::Command {
    command_line::definition::<Args>()
}

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Request, Impossible> {
    let args: Args = match command_line::parse(arguments).map_err(Impossible)? {
        Parsed::Args(args) => args,
        Parsed::Help(text) | Parsed::Version(text) => return Ok(Request::Print(text)),
    };
    let game = args.game().map_err(Impossible)?;
    if args.invalid.as_deref() == Some("list") {
        return Ok(Request::Print(list_of_defects()));
    }
    let job = args.job(game)?;
    let batch = (args.count.is_some() || args.out.is_some()).then(|| Batch {
        count: args.count.unwrap_or(1),
        folder: args.out.unwrap_or_default(),
    });
    Ok(Request::Generate(job, args.seed, batch))
}

impl Args {
    /// The game, if every flag that was given suits it.
    fn game(&self) -> Result<&str, String> {
        let game = (self.game.as_deref().filter(|game| GAMES.contains(game)))
            .ok_or("the first argument must be fillit, filler, anfield or bomb")?;
        let misplaced = [
            ("pieces", self.pieces.is_some() && game != "fillit"),
            ("shapes", self.shapes.is_some() && game != "fillit"),
            ("invalid", self.invalid.is_some() && game != "fillit"),
            ("size", self.size.is_some() && game == "fillit"),
            ("obstacles", self.obstacles.is_some() && game != "filler"),
            ("players", self.players.is_some() && game != "bomb"),
        ];
        match misplaced
            .into_iter()
            .find(|&(_, is_misplaced)| is_misplaced)
        {
            Some(("obstacles", _)) if game == "anfield" => {
                Err("an Anfield map has no obstacles".into())
            }
            Some((flag, _)) => Err(format!("--{flag} is not for {game}")),
            None => Ok(game),
        }
    }

    fn job(&self, game: &str) -> Result<Job, Impossible> {
        let needed = |flag| Impossible(format!("--{flag} is needed"));
        let size = self.size.ok_or_else(|| needed("size"));
        Ok(match (game, self.invalid.as_deref()) {
            (_, Some(kind)) => Job::Invalid {
                defect: (kind != "any").then(|| kind.parse()).transpose()?,
                pieces: self.pieces.unwrap_or(PIECES_IF_INVALID),
                shapes: self.shapes,
            },
            ("fillit", _) => Job::Valid(Recipe::Fillit {
                pieces: self.pieces.ok_or_else(|| needed("pieces"))?,
                shapes: self.shapes,
            }),
            ("filler", _) => Job::Valid(Recipe::Filler {
                size: size?,
                obstacles: self.obstacles.unwrap_or(0.0),
            }),
            ("anfield", _) => Job::Anfield(size?),
            _ => Job::Valid(Recipe::Bomb {
                size: size?,
                players: self.players.unwrap_or(2),
            }),
        })
    }
}

fn list_of_defects() -> String {
    let line = |defect: &Defect| format!("{:<20} {}\n", defect.name(), defect.description());
    Defect::ALL.iter().map(line).collect()
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let parse = || {
        let (rows, cols) = text.split_once(['x', 'X', '×'])?;
        Some(Size::new(
            rows.trim().parse().ok()?,
            cols.trim().parse().ok()?,
        ))
    };
    parse().ok_or("expected ROWSxCOLS, such as 20x30")
}

fn parse_share(text: &str) -> Result<f64, ParseFloatError> {
    match text.strip_suffix('%') {
        Some(percent) => Ok(percent.parse::<f64>()? / 100.0),
        None => text.parse(),
    }
}
