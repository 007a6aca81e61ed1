//! Running one of our players as a judge, and reading what it prints.

use std::io::{self, BufRead, BufReader, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use formats::Line;
use formats::analysis::{Heading, Move};
use indicatif::{ProgressBar, ProgressStyle};
use launch::{Launch, Moment, Pipes, Process};
use spectator::games::Format;

use crate::error::Error;

/// For a judge that has closed its output to exit.
const PATIENCE: Duration = Duration::from_secs(30);

/// A judge at work. A thread drains its output, so that feeding it can never deadlock.
pub(super) struct Judge {
    name: &'static str,
    process: Process,
    lines: Receiver<io::Result<String>>,
}

impl Judge {
    /// The judge, and a function that passes it the game. Dropping that function ends its input.
    pub fn start(format: Format) -> Result<(Self, impl FnMut(&[u8]) + Send + 'static), Error> {
        let name = format.game().player();
        let mut command = Command::new(launch::sibling(name));
        command.arg("--analyse");
        let mut process = Launch::new(command, Pipes::Plain)
            .start()
            .map_err(|error| {
                let cause = launch::missing_sibling("the judge", error);
                Error::Output(name.to_owned(), io::Error::other(cause))
            })?;
        let (mut input, output) = process
            .input
            .take()
            .zip(process.output.take())
            .expect("both are piped");
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .try_for_each(|it| sender.send(it))
        });
        // A judge that stops reading says why when it is asked for its verdict.
        Ok((
            Self {
                name,
                process,
                lines,
            },
            move |text: &[u8]| drop(input.write_all(text)),
        ))
    }

    /// Waits for every move, with a progress bar if stderr is a terminal.
    pub fn verdict(self, label: &str) -> Result<Vec<Move>, Error> {
        let bar = ProgressBar::no_length().with_message(label.to_owned());
        let style = ProgressStyle::with_template("{msg} {wide_bar} turn {pos} of {len}");
        bar.set_style(style.expect("the template is sound"));
        let moves = self.read_moves(&bar);
        bar.finish_and_clear();
        let exit = self.process.finish(Moment::now() + PATIENCE);
        let failure = match (exit.status, exit.last_words()) {
            (Some(status), _) if status.success() => None,
            (_, Some(line)) => Some(
                line.trim_start_matches(&format!("{}: ", self.name))
                    .to_owned(),
            ),
            (Some(status), None) => Some(status.to_string()),
            (None, None) => Some("it would not stop".to_owned()),
        };
        (failure.map_or(moves, |cause| Err(io::Error::other(cause))))
            .map_err(|error| Error::Output(format!("{} --analyse", self.name), error))
    }

    fn read_moves(&self, bar: &ProgressBar) -> io::Result<Vec<Move>> {
        let mut lines = self.lines.iter();
        let first = lines
            .next()
            .unwrap_or(Err(io::Error::other("it printed nothing")))?;
        let heading = Heading::parse(first.as_bytes()).map_err(io::Error::other)?;
        bar.set_length(heading.turns as u64);
        let read = |line: io::Result<String>| {
            let judged: Move = serde_json::from_str(&line?)?;
            bar.set_position(judged.turn as u64);
            Ok(judged)
        };
        lines.map(read).collect()
    }
}
