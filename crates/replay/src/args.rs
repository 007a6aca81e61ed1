//! The command line.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;

use lexopt::prelude::*;
use lexopt::{Error, Parser};

const HELP: &str = include_str!("help.txt");
const VERSION: &str = concat!("replay ", env!("CARGO_PKG_VERSION"), "\n");

pub(crate) enum Request {
    Print(&'static str),
    Show(PathBuf, Output),
}

pub(crate) enum Output {
    Screen,
    LastPosition,
    Page(PathBuf),
    Turn {
        number: usize,
        player: Option<usize>,
    },
}

pub(crate) fn parse(mut parser: Parser) -> Result<Request, Error> {
    let (mut file, mut page, mut turn, mut player) = (None, None, None, None);
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Request::Print(HELP)),
            Short('V') | Long("version") => return Ok(Request::Print(VERSION)),
            Long("html") => page = Some(parser.value()?.into()),
            Long("turn") => {
                turn = Some(NonZero::new(parser.value()?.parse()?).ok_or("turns count from 1")?)
            }
            Long("player") => player = Some(parser.value()?.parse()?),
            Value(path) if file.is_none() => file = Some(path.into()),
            other => return Err(other.unexpected()),
        }
    }
    let output = match (page, turn.map(NonZero::get)) {
        (Some(_), Some(_)) => return Err("--html and --turn exclude each other".into()),
        (None, Some(number)) => Output::Turn { number, player },
        _ if player.is_some() => return Err("--player goes with --turn".into()),
        (Some(page), None) => Output::Page(page),
        (None, None) if io::stdout().is_terminal() => Output::Screen,
        (None, None) => Output::LastPosition,
    };
    let file = file.unwrap_or(PathBuf::from("-"));
    if file.as_os_str() == "-" && io::stdin().is_terminal() {
        return Err("name a file, or pipe a game in".into());
    }
    Ok(Request::Show(file, output))
}
