//! The command line.

use std::num::ParseFloatError;

use grid_core::Size;
use lexopt::prelude::*;
use lexopt::{Error, Parser};
use mapgen::Recipe;

const HELP: &str = include_str!("help.txt");
const VERSION: &str = concat!("mapgen ", env!("CARGO_PKG_VERSION"), "\n");

pub enum Request {
    Print(&'static str),
    Generate(Recipe, Option<u64>),
}

pub fn parse(mut parser: Parser) -> Result<Request, Error> {
    let mut game = String::new();
    let (mut seed, mut size, mut pieces, mut shapes) = (None, None, None, None);
    let (mut obstacles, mut players) = (0.0, 2);
    while let Some(argument) = parser.next()? {
        match (argument, game.as_str()) {
            (Short('h') | Long("help"), _) => return Ok(Request::Print(HELP)),
            (Short('V') | Long("version"), _) => return Ok(Request::Print(VERSION)),
            (Value(word), "") if word == "fillit" || word == "filler" || word == "bomb" => {
                game = word.string()?
            }
            (_, "") => break,
            (Long("seed"), _) => seed = Some(parser.value()?.parse()?),
            (Long("pieces"), "fillit") => pieces = Some(parser.value()?.parse()?),
            (Long("shapes"), "fillit") => shapes = Some(parser.value()?.parse()?),
            (Long("size"), "filler" | "bomb") => {
                size = Some(parser.value()?.parse_with(parse_size)?)
            }
            (Long("obstacles"), "filler") => obstacles = parser.value()?.parse_with(parse_share)?,
            (Long("players"), "bomb") => players = parser.value()?.parse()?,
            (other, _) => return Err(other.unexpected()),
        }
    }
    let size = size.ok_or("--size is needed");
    let recipe = match game.as_str() {
        "fillit" => Recipe::Fillit {
            pieces: pieces.ok_or("--pieces is needed")?,
            shapes,
        },
        "filler" => Recipe::Filler {
            size: size?,
            obstacles,
        },
        "bomb" => Recipe::Bomb {
            size: size?,
            players,
        },
        _ => return Err("the first argument must be fillit, filler or bomb".into()),
    };
    Ok(Request::Generate(recipe, seed))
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
