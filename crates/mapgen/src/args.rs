//! The command line.

use std::num::ParseFloatError;
use std::path::PathBuf;

use clap::Parser;
use cli::{one_of, within};
use formats::{Game, Kind};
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
const MOST_FILES: u64 = 100_000;
/// Enough for a defect to lie in the first piece, the last or between.
const PIECES_IF_INVALID: usize = 3;

/// Files for consecutive seeds.
pub struct Batch {
    pub count: u64,
    pub folder: PathBuf,
}

/// Writes a fillit puzzle, or a map for 42's Filler, 01-edu's or Bomb, to stdout
#[derive(Parser)]
#[command(version, override_usage = USAGE, after_help = EXAMPLE)]
pub struct Args {
    /// What to write; anfield is 01-edu's Filler
    #[arg(value_parser = one_of(Kind::names(), str::parse::<Kind>), value_name = "GAME")]
    kind: Option<Kind>,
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
    pub(crate) seed: Option<u64>,
    /// Write N files, for consecutive seeds, and print their paths
    #[arg(long, value_name = "N", value_parser = within(1..=MOST_FILES))]
    count: Option<u64>,
    /// The folder for those files [default: the current one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Args {
    pub(crate) fn asks_for_defects(&self) -> bool {
        self.invalid.as_deref() == Some("list") && self.kind().is_ok()
    }

    pub(crate) fn batch(&self) -> Option<Batch> {
        (self.count.is_some() || self.out.is_some()).then(|| Batch {
            count: self.count.unwrap_or(1),
            folder: self.out.clone().unwrap_or_default(),
        })
    }

    /// What to write, if every flag that was given suits it.
    fn kind(&self) -> Result<Kind, String> {
        let kind = self.kind.map_or_else(|| "".parse(), Ok)?;
        let misplaced = [
            ("pieces", self.pieces.is_some() && kind != Kind::Fillit),
            ("shapes", self.shapes.is_some() && kind != Kind::Fillit),
            ("invalid", self.invalid.is_some() && kind != Kind::Fillit),
            ("size", self.size.is_some() && kind == Kind::Fillit),
            (
                "obstacles",
                self.obstacles.is_some() && kind != Kind::Game(Game::Filler),
            ),
            (
                "players",
                self.players.is_some() && kind != Kind::Game(Game::Bomb),
            ),
        ];
        match misplaced
            .into_iter()
            .find(|&(_, is_misplaced)| is_misplaced)
        {
            Some(("obstacles", _)) if kind == Kind::Game(Game::Anfield) => {
                Err("an Anfield map has no obstacles".into())
            }
            Some((flag, _)) => Err(format!("--{flag} is not for {}", kind.name())),
            None => Ok(kind),
        }
    }

    pub(crate) fn job(&self) -> Result<Job, Impossible> {
        let kind = self.kind().map_err(Impossible)?;
        let needed = |flag| Impossible(format!("--{flag} is needed"));
        let size = self.size.ok_or_else(|| needed("size"));
        Ok(match (kind, self.invalid.as_deref()) {
            (_, Some(kind)) => Job::Invalid {
                defect: (kind != "any").then(|| kind.parse()).transpose()?,
                pieces: self.pieces.unwrap_or(PIECES_IF_INVALID),
                shapes: self.shapes,
            },
            (Kind::Fillit, _) => Job::Valid(Recipe::Fillit {
                pieces: self.pieces.ok_or_else(|| needed("pieces"))?,
                shapes: self.shapes,
            }),
            (Kind::Game(Game::Filler), _) => Job::Valid(Recipe::Filler {
                size: size?,
                obstacles: self.obstacles.unwrap_or(0.0),
            }),
            (Kind::Game(Game::Anfield), _) => Job::Anfield(size?),
            (Kind::Game(Game::Bomb), _) => Job::Valid(Recipe::Bomb {
                size: size?,
                players: self.players.unwrap_or(2),
            }),
        })
    }
}

pub fn list_of_defects() -> String {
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
