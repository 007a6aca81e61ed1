//! Shows and analyses a game of Filler or Bomb, in the terminal or as a web page.
//!
//! `spectator` turns the input into frames. The screen and the page know nothing of the rules, and
//! an analysis only adds to the frames that they show.

mod analysis;
mod args;
mod chart;
mod error;
mod last_position;
mod live;
mod screen;
mod source;
mod stderr;

use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;

use spectator::page::{Page, Shell};

use analysis::Analysis;
pub use args::Args;
use error::Error;
use source::Source;

/// Does what the command line asks.
pub fn run(args: Args) -> Result<(), cli::Error> {
    let args = args.checked().map_err(cli::Usage::error)?;
    let shown = match (&args.serve, &args.bot) {
        (Some(address), _) => live::serve(address, &args.file, &args.wording(), args.analyse),
        (_, Some(label)) => print(analysis::sum_up(&args.file, label, args.losses.get())?),
        _ if args.analyse => show_analysis(&args),
        _ => show(&args),
    };
    Ok(shown.or_else(Error::unless_cut_short)?)
}

/// A game that breaks off is still shown as far as it goes, so its fault is reported last.
fn show(args: &Args) -> Result<(), Error> {
    let (source, wording) = (Source::open(&args.file)?, args.wording());
    if let (Some(turn), true) = (args.turn, args.stderr) {
        let (text, read) = stderr::of_turn(source, &wording, turn, args.player);
        print(text).and(read)
    } else if let Some(turn) = args.turn {
        print(source.sent(turn, args.player)?)
    } else if let Some(path) = &args.html {
        let mut page = Page::default();
        let read = source.read_frames(&wording, |frame| page.add(&frame));
        write(path, page).and(read)
    } else if io::stdout().is_terminal() {
        screen::watch(move |take| source.read_frames(&wording, take))
    } else {
        let (text, read) = last_position::read(source, wording);
        print(text).and(read)
    }
}

fn show_analysis(args: &Args) -> Result<(), Error> {
    let source = Source::open(&args.file)?;
    let analysis = Analysis::of(source, &args.wording(), "Judging", |_| ())?;
    if args.json {
        print(analysis.json())
    } else if let Some(path) = &args.html {
        let mut page = Page::default();
        analysis.frames.iter().for_each(|frame| page.add(frame));
        write(path, page)
    } else if io::stdout().is_terminal() {
        let frames = analysis.frames.clone();
        screen::watch(move |take| {
            frames.into_iter().for_each(take);
            Ok(())
        })?;
        // What was found stays in view, with the commands to follow it up.
        print(analysis::report(&analysis, &args.file))
    } else {
        print(analysis::report(&analysis, &args.file))
    }
}

fn write(path: &Path, page: Page) -> Result<(), Error> {
    match page.into_html(&Shell::whole()) {
        None => Ok(()),
        Some(html) if path.as_os_str() == "-" => print(html),
        Some(html) => {
            fs::write(path, html).map_err(|error| Error::Output(path.display().to_string(), error))
        }
    }
}

fn print(text: impl AsRef<[u8]>) -> Result<(), Error> {
    cli::print(text).map_err(|error| Error::Output("stdout".to_owned(), error))
}
