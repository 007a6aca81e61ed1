//! The command line.

use std::num::ParseFloatError;
use std::path::PathBuf;

use grid_core::Size;
use lexopt::prelude::*;
use lexopt::{Error, Parser};
use mapgen::{Defect, Recipe};

use crate::job::Job;

const HELP: &str = include_str!("help.txt");
const VERSION: &str = concat!("mapgen ", env!("CARGO_PKG_VERSION"), "\n");
const GAMES: [&str; 4] = ["fillit", "filler", "anfield", "bomb"];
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

pub fn parse(mut parser: Parser) -> Result<Request, Error> {
    let mut game = String::new();
    let (mut seed, mut size, mut pieces, mut shapes) = (None, None, None, None);
    let (mut obstacles, mut players) = (0.0, 2);
    let (mut invalid, mut count, mut folder) = (None, None, None);
    while let Some(argument) = parser.next()? {
        match (argument, game.as_str()) {
            (Short('h') | Long("help"), _) => return Ok(Request::Print(HELP.into())),
            (Short('V') | Long("version"), _) => return Ok(Request::Print(VERSION.into())),
            (Value(word), "") if GAMES.iter().any(|game| word == *game) => game = word.string()?,
            (_, "") => break,
            (Long("seed"), _) => seed = Some(parser.value()?.parse()?),
            (Long("count"), _) => count = Some(parser.value()?.parse()?),
            (Long("out"), _) => folder = Some(PathBuf::from(parser.value()?)),
            (Long("invalid"), "fillit") => match parser.value()? {
                kind if kind == "list" => return Ok(Request::Print(list_of_defects())),
                kind if kind == "any" => invalid = Some(None),
                kind => invalid = Some(Some(kind.parse()?)),
            },
            (Long("obstacles"), "anfield") => return Err("an Anfield map has no obstacles".into()),
            (Long("pieces"), "fillit") => pieces = Some(parser.value()?.parse()?),
            (Long("shapes"), "fillit") => shapes = Some(parser.value()?.parse()?),
            (Long("size"), "filler" | "anfield" | "bomb") => {
                size = Some(parser.value()?.parse_with(parse_size)?)
            }
            (Long("obstacles"), "filler") => obstacles = parser.value()?.parse_with(parse_share)?,
            (Long("players"), "bomb") => players = parser.value()?.parse()?,
            (other, _) => return Err(other.unexpected()),
        }
    }
    let size = size.ok_or("--size is needed");
    let job = match (game.as_str(), invalid) {
        (_, Some(defect)) => Job::Invalid {
            defect,
            pieces: pieces.unwrap_or(PIECES_IF_INVALID),
            shapes,
        },
        ("fillit", _) => Job::Valid(Recipe::Fillit {
            pieces: pieces.ok_or("--pieces is needed")?,
            shapes,
        }),
        ("filler", _) => Job::Valid(Recipe::Filler {
            size: size?,
            obstacles,
        }),
        ("anfield", _) => Job::Anfield(size?),
        ("bomb", _) => Job::Valid(Recipe::Bomb {
            size: size?,
            players,
        }),
        _ => return Err("the first argument must be fillit, filler, anfield or bomb".into()),
    };
    Ok(Request::Generate(job, seed, batch(count, folder)?))
}

fn batch(count: Option<u64>, folder: Option<PathBuf>) -> Result<Option<Batch>, Error> {
    match count {
        None if folder.is_none() => Ok(None),
        None | Some(1..=MOST_FILES) => Ok(Some(Batch {
            count: count.unwrap_or(1),
            folder: folder.unwrap_or_default(),
        })),
        Some(count) => Err(format!("--count must be from 1 to {MOST_FILES}, not {count}").into()),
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
