//! Shows a Filler transcript or a Bomb record, in the terminal or as a web page.
//!
//! Each game's module turns its input into a series of `Picture`s. The screen and the page know
//! nothing of the rules: they keep the `Frame`s that lead from one picture to the next.

mod args;
mod bomb;
mod filler;
mod frame;
mod page;
mod picture;
mod screen;
mod source;

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::{fs, io};

use args::{Output, Request};
use picture::Picture;
use source::{Fault, Source};

/// The program's name, for its messages.
pub const NAME: &str = "replay";

/// Why a game could not be shown, or not all of it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The command line is wrong.
    #[error("{0} (see --help)")]
    Usage(#[from] lexopt::Error),
    /// The input cannot be opened.
    #[error(transparent)]
    Open(#[from] cli_manners::ReadError),
    /// The named input is at fault.
    #[error("{0}: {1}")]
    Input(String, Fault),
    /// The named output cannot be written.
    #[error("{0}: {1}")]
    Output(String, io::Error),
}

/// Does what the command line asks.
pub fn run(arguments: lexopt::Parser) -> Result<(), Error> {
    let (file, output) = match args::parse(arguments)? {
        Request::Print(text) => return print(text),
        Request::Show(file, output) => (file, output),
    };
    let open = || Ok::<_, Error>(Source::new(cli_manners::open_input(&file)?));
    let blame = |fault| Error::Input(cli_manners::input_name(&file), fault);
    // A game that breaks off is still shown as far as it goes, so its fault is reported last.
    let read = match output {
        Output::Turn { number, player } => {
            return print(open()?.sent(number, player).map_err(blame)?);
        }
        Output::Screen => screen::watch(&file)?,
        Output::LastPosition => {
            let mut last = Picture::default();
            let read = open()?.read_frames(|frame| last.apply(&frame));
            print(last.to_string())?;
            read
        }
        Output::Page(path) => {
            if is_same_file(&file, &path) {
                return Err(Error::Usage("the page would overwrite the game".into()));
            }
            let mut page = page::Page::default();
            let read = open()?.read_frames(|frame| page.add(&frame));
            page.into_html()
                .map_or(Ok(()), |html| write(&path, &html))?;
            read
        }
    };
    match read.map_err(|fault| (fault.is_cut_short(), blame(fault))) {
        Err((true, warning)) => cli_manners::report(NAME, warning),
        Err((false, error)) => return Err(error),
        Ok(()) => {}
    }
    Ok(())
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = if input.as_os_str() == "-" {
        Path::new("/dev/stdin")
    } else {
        input
    };
    let identity = |path| {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some((file.dev(), file.ino()))
    };
    identity(input).is_some_and(|input| Some(input) == identity(output))
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    if path.as_os_str() == "-" {
        return print(text);
    }
    fs::write(path, text).map_err(|error| Error::Output(path.display().to_string(), error))
}

fn print(text: impl AsRef<[u8]>) -> Result<(), Error> {
    cli_manners::print(text).map_err(|error| Error::Output("stdout".to_owned(), error))
}
