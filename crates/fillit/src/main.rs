//! `fillit FILE` prints the smallest square that holds the file's tetriminos.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cli::{input_name, print, read_input, report};
use fillit::{Id, Puzzle, SYNTAX};
use lexopt::prelude::*;

const VERSION: &str = concat!("fillit ", env!("CARGO_PKG_VERSION"), "\n");

/// A strict file has at most 545 bytes; the rest is room for what `--lenient` skips.
const MAX_FILE_BYTES: usize = 64 * 1024;

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const BAD_USAGE: u8 = 2;

enum Request {
    Help,
    Version,
    Solve {
        file: PathBuf,
        lenient: bool,
        threads: Option<NonZero<usize>>,
    },
}

fn main() -> ExitCode {
    let (output, status) = match read_arguments() {
        Ok(Request::Help) => (usage(), SUCCESS),
        Ok(Request::Version) => (VERSION.into(), SUCCESS),
        Ok(Request::Solve {
            file,
            lenient,
            threads,
        }) => match load(&file, lenient) {
            Ok(puzzle) => (puzzle.solve(threads).to_string(), SUCCESS),
            Err(cause) => {
                if !streams_are_merged() {
                    report("fillit", cause);
                }
                ("error\n".into(), FAILURE)
            }
        },
        Err(bad_flag) => {
            if let Some(cause) = bad_flag {
                report("fillit", cause);
            }
            (usage(), BAD_USAGE)
        }
    };
    match print(output) {
        Ok(()) => status.into(),
        Err(cause) => {
            report("fillit", format_args!("stdout: {cause}"));
            FAILURE.into()
        }
    }
}

fn usage() -> String {
    let (about, flags) = (SYNTAX.about, SYNTAX.help());
    format!("usage: fillit [--lenient] [--threads N] FILE\n\n{about}.\n\n{flags}")
}

/// A wrong number of files has no error of its own: testers expect the usage text and nothing else.
fn read_arguments() -> Result<Request, Option<lexopt::Error>> {
    let mut parser = lexopt::Parser::from_env();
    let (mut file, mut lenient, mut threads) = (None, false, None);
    while let Some(argument) = parser.next()? {
        let spelling = match argument {
            Value(path) if file.is_none() => {
                file = Some(path.into());
                continue;
            }
            Value(_) => return Err(None),
            Short(letter) => format!("-{letter}"),
            Long(word) => format!("--{word}"),
        };
        match SYNTAX.find(|known| known == spelling) {
            Some(Id::Help) => return Ok(Request::Help),
            Some(Id::Version) => return Ok(Request::Version),
            Some(Id::Lenient) => lenient = true,
            Some(Id::Threads) => threads = Some(parser.value()?.parse()?),
            None => return Err(Some(argument.unexpected())),
        }
    }
    file.map(|file| Request::Solve {
        file,
        lenient,
        threads,
    })
    .ok_or(None)
}

fn load(file: &Path, lenient: bool) -> Result<Puzzle, String> {
    let bytes = read_input(file, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
    let parse = if lenient {
        Puzzle::parse_lenient
    } else {
        Puzzle::parse
    };
    parse(&bytes).map_err(|error| {
        let hint = match Puzzle::parse_lenient(&bytes) {
            Ok(_) => " (--lenient accepts this file)",
            Err(_) => "",
        };
        format!("{}: {error}{hint}", input_name(file))
    })
}

/// Whether stdout and stderr are one pipe or file, as under a tester that compares all that it
/// gets with `error`. On a terminal a person is reading, and wants the cause.
fn streams_are_merged() -> bool {
    let identity = |stream: BorrowedFd| {
        let file = File::from(stream.try_clone_to_owned().ok()?)
            .metadata()
            .ok()?;
        Some((file.dev(), file.ino()))
    };
    !io::stderr().is_terminal()
        && identity(io::stdout().as_fd())
            .is_some_and(|out| Some(out) == identity(io::stderr().as_fd()))
}
